/// The terminal's answer to a question.
package enum TerminalReply: Equatable, Sendable {
  /// Everything sent before a status request has been shown.
  case ready
  case background(Color)
  /// It speaks the kitty graphics protocol.
  case drawsImages
  /// In pixels.
  case cellSize(Size)
  /// What the mouse's reports count from here on.
  case mouseUnit(isPixels: Bool)
  case other

  /// Reads the body of an OSC reply, such as `11;rgb:ffff/ffff/dddd`.
  init(operatingSystemCommand body: ArraySlice<UInt8>) {
    let fields: [Substring] = String(decoding: body, as: UTF8.self).split { ";:/".contains($0) }
    let channels: [UInt8] = fields.dropFirst(2).compactMap(Self.channel)
    if fields.first == "11", channels.count >= 3, fields[1].hasPrefix("rgb") {
      self = .background(Color(red: channels[0], green: channels[1], blue: channels[2]))
    } else {
      self = .other
    }
  }

  /// Reads the body of an APC reply, such as `Gi=1;OK`.
  init(applicationCommand body: ArraySlice<UInt8>) {
    self = body.elementsEqual("Gi=\(Escape.Images.probeID);OK".utf8) ? .drawsImages : .other
  }

  /// Scales one to four hexadecimal digits to eight bits.
  private static func channel(_ digits: Substring) -> UInt8? {
    guard digits.count <= 4, let value = UInt16(digits, radix: 16) else { return nil }
    let bits: Int = 4 * digits.count
    let highest: Int = 1 << bits - 1
    return UInt8(Int(value) * 255 / highest)
  }
}
