import Platform

/// Turns the bytes from a terminal into events, however they are split up.
///
/// It reads no clock: its owner calls `pause()` when input has stopped for a moment.
package struct InputDecoder: Sendable {
  /// The longest paste that is delivered: 1 MiB.
  package static let pasteLimit: Int = 1 << 20

  private var sequence: PartialSequence?
  private var paste: PasteCollector?
  private var partialScalar: [UInt8] = []

  /// Whether the last byte was an ESC that ended a string, so that `\` is its other half.
  private var expectsStringEnd: Bool = false

  private var events: [InputEvent] = []

  package init() {}

  /// Whether `pause()` would tell the decoder anything.
  package var awaitsPause: Bool { sequence?.hasPaused == false }

  package mutating func decode(_ bytes: some Sequence<UInt8>) -> [InputEvent] {
    defer { events = [] }
    for byte in bytes { take(byte) }
    return events
  }

  /// Notes a gap in the input. A lone ESC becomes the Escape key, but may still start a sequence.
  package mutating func pause() -> [InputEvent] {
    guard awaitsPause else { return [] }
    sequence?.hasPaused = true
    guard sequence?.isLoneEscape == true, !expectsStringEnd else { return [] }
    sequence?.wasEscapeDelivered = true
    return [.key(Key(byte: ASCII.escape))]
  }

  private mutating func take(_ byte: UInt8) {
    // Ctrl-C is the way out of a paste whose end mark was lost.
    if byte == ASCII.interrupt { paste = nil }

    if paste != nil {
      guard let event = paste?.take(byte) else { return }
      events.append(event)
      paste = nil
    } else if expectsStringEnd {
      expectsStringEnd = false
      sequence?.wasEscapeDelivered = true
      if byte == UInt8(ascii: "\\") { sequence = nil } else { take(byte) }
    } else if let verdict = sequence?.offer(byte) {
      guard verdict != .incomplete, let ended = sequence.take() else { return }
      switch verdict {
      case .complete: finish(ended, at: byte)
      case .typing: replay(ended, then: byte)
      case .broken, .incomplete: take(byte)
      }
    } else if byte >= 0x80 {
      takeUTF8(byte)
    } else {
      partialScalar = []
      if byte == ASCII.escape {
        sequence = PartialSequence()
      } else {
        events.append(.key(Key(byte: byte)))
      }
    }
  }

  /// Bytes that are not valid UTF-8 are dropped, and so are the controls beyond ASCII.
  private mutating func takeUTF8(_ byte: UInt8) {
    if !byte.isUTF8Continuation { partialScalar = [] }
    partialScalar.append(byte)
    guard partialScalar.count >= min(4, (~partialScalar[0]).leadingZeroBitCount) else { return }

    if let scalar = String(validating: partialScalar, as: UTF8.self)?.unicodeScalars.first,
      !scalar.isControl
    {
      events.append(.key(Key(name: .character(Character(scalar)), bytes: partialScalar)))
    }
    partialScalar = []
  }

  private mutating func finish(_ ended: PartialSequence, at byte: UInt8) {
    if ended.isString {
      events.append(.reply(TerminalReply(string: ended.bytes.dropFirst().dropLast())))
      expectsStringEnd = byte == ASCII.escape
      if expectsStringEnd { sequence = PartialSequence() }
    } else if ended.isLegacyMouse {
      let fields: [Int] = ended.body.dropFirst().map { Int($0) - 32 }
      let mouse = MouseEvent(code: fields[0], column: fields[1], row: fields[2], isRelease: false)
      if let mouse { events.append(.mouse(mouse)) }
    } else if !ended.isTruncated {
      let control = ControlSequence(bytes: ended.bytes)
      if control.startsPaste {
        paste = PasteCollector()
      } else if let event = control.event {
        events.append(event)
      }
    }
  }

  /// Delivers as keys what had looked like the start of a sequence.
  private mutating func replay(_ ended: PartialSequence, then byte: UInt8) {
    var typed: ArraySlice<UInt8> = ended.bytes.dropFirst() + [byte]
    if !ended.wasEscapeDelivered {
      let first: UInt8 = typed[typed.startIndex]
      let isAltKey = first < 0x80 && first != ASCII.escape && first != ASCII.interrupt
      events.append(
        .key(isAltKey ? Key(name: .other, bytes: [ASCII.escape, first]) : Key(byte: ASCII.escape)))
      if isAltKey { typed.removeFirst() }
    }
    for byte in typed { take(byte) }
  }
}

/// An escape sequence that has begun, and the grammar that says where it ends.
///
/// A sequence never times out, since a slow link may split it anywhere. Instead it is given up
/// at the first byte that no terminal would send next, which is how Alt-[ is told from a report.
struct PartialSequence: Sendable {
  enum Verdict {
    case incomplete
    case complete

    /// The user was typing. The last byte offered is not part of the sequence.
    case typing

    /// A real sequence was cut short. The last byte offered is not part of it.
    case broken
  }

  /// Longer sequences are followed to their end, but not kept.
  private static let lengthLimit: Int = 256

  private(set) var bytes: [UInt8] = [ASCII.escape]

  /// Whether the bytes came slowly enough to have been typed.
  var hasPaused: Bool = false

  /// Whether the opening ESC has already been delivered as the Escape key.
  var wasEscapeDelivered: Bool = false

  var isLoneEscape: Bool { bytes.count == 1 }
  var isTruncated: Bool { bytes.count == Self.lengthLimit }
  var introducer: Unicode.Scalar? { isLoneEscape ? nil : Unicode.Scalar(bytes[1]) }
  var body: ArraySlice<UInt8> { bytes.dropFirst(2) }

  /// Whether this is `ESC [ M` followed by three raw bytes.
  var isLegacyMouse: Bool { introducer == "[" && body.first == UInt8(ascii: "M") }

  /// Whether this is an OSC, DCS or APC string, which runs to BEL or `ESC \`.
  var isString: Bool { !isLoneEscape && bytes[1].isOne(of: "]P_") }

  mutating func offer(_ byte: UInt8) -> Verdict {
    let verdict = judge(byte)
    if verdict == .incomplete || verdict == .complete, !isTruncated { bytes.append(byte) }
    return verdict
  }

  private func judge(_ byte: UInt8) -> Verdict {
    if isLoneEscape { return byte.isOne(of: "[O]P_") ? .incomplete : .typing }
    if isString { return judgeInString(byte) }
    if isLegacyMouse {
      // A coordinate past 223 is sent as zero.
      if (1..<0x20).contains(byte) { return .broken }
      return body.count == 3 ? .complete : .incomplete
    }
    if body.isEmpty { return judgeFirst(byte) }

    switch byte {
    // rxvt ends its shifted keys with `$`, which elsewhere comes before the end.
    case UInt8(ascii: "$") where body.allSatisfy(ASCII.digits.contains): return .complete
    case 0x20..<0x40: return .incomplete
    case 0x40...0x7E: return .complete
    default: return .broken
    }
  }

  private func judgeFirst(_ byte: UInt8) -> Verdict {
    if introducer == "[", byte.isOne(of: "0123456789;<=>?M[") { return .incomplete }
    if byte.isOne(of: "ABCDEFHIMOPQRSZ") { return .complete }
    if hasPaused { return .typing }
    if ASCII.digits.contains(byte) { return .incomplete }
    return (0x40...0x7E).contains(byte) ? .complete : .typing
  }

  private func judgeInString(_ byte: UInt8) -> Verdict {
    if introducer == "]", !isTruncated, body.allSatisfy(ASCII.digits.contains) {
      return byte.isOne(of: body.isEmpty ? "0123456789" : "0123456789;") ? .incomplete : .typing
    }
    if body.isEmpty {
      return byte.isOne(of: introducer == "P" ? "01>!$+=" : "G") ? .incomplete : .typing
    }
    if byte == ASCII.bell || byte == ASCII.escape { return .complete }
    return byte < 0x20 || byte == 0x7F ? .broken : .incomplete
  }
}

/// A whole `ESC [` or `ESC O` sequence, taken apart.
struct ControlSequence {
  let bytes: [UInt8]

  /// The character before the numbers that marks a private sequence, such as `<` for the mouse.
  let marker: Unicode.Scalar?

  /// Empty unless every parameter is a number of at most 32 bits.
  let numbers: [Int]

  let command: Unicode.Scalar

  /// - Precondition: `bytes` holds at least ESC, an introducer and a command.
  init(bytes: [UInt8]) {
    var body: ArraySlice<UInt8> = bytes.dropFirst(2)
    self.bytes = bytes
    command = Unicode.Scalar(body.removeLast())
    marker = body.first?.isOne(of: "<=>?[") == true ? Unicode.Scalar(body.removeFirst()) : nil
    if body.last == UInt8(ascii: "$") { body.removeLast() }

    let fields = body.split(separator: UInt8(ascii: ";"))
    let parsed = fields.compactMap { Int32(String(decoding: $0, as: UTF8.self)).map(Int.init) }
    numbers = parsed.count == fields.count ? parsed : []
  }

  var startsPaste: Bool { marker == nil && command == "~" && numbers == [200] }

  /// `nil` for a mouse report that makes no sense.
  var event: InputEvent? {
    switch (marker, command) {
    case ("<", _):
      guard numbers.count == 3, command == "M" || command == "m" else { return nil }
      return MouseEvent(
        code: numbers[0], column: numbers[1], row: numbers[2], isRelease: command == "m"
      ).map(InputEvent.mouse)
    case (nil, "n") where numbers == [0]:
      return .reply(.ready)
    case ("?", "y") where numbers == [1016, 1] || numbers == [1016, 2]:
      return .reply(.mouseUnit(isPixels: numbers[1] == 1))
    case (nil, "t") where numbers.count == 3 && numbers[0] == 6:
      guard numbers.allSatisfy((1...1_000).contains) else { return .reply(.other) }
      return .reply(.cellSize(Size(width: numbers[2], height: numbers[1])))
    case ("?", _), (">", _), ("=", _), (nil, "n"), (nil, "t"):
      return .reply(.other)
    default:
      return .key(Key(name: marker == nil ? keyName : .other, bytes: bytes))
    }
  }

  private var keyName: Key.Name {
    switch (command, numbers.first) {
    case ("A", _), ("a", nil): .arrow(.up, modifiers)
    case ("B", _), ("b", nil): .arrow(.down, modifiers)
    case ("C", _), ("c", nil): .arrow(.right, modifiers)
    case ("D", _), ("d", nil): .arrow(.left, modifiers)
    case ("H", _), ("~", 1), ("~", 7): .home
    case ("F", _), ("~", 4), ("~", 8): .end
    case ("~", 5): .pageUp
    case ("~", 6): .pageDown
    case ("Z", _): .shiftTab
    default: .other
    }
  }

  private var modifiers: Modifiers {
    // rxvt sends a lower-case letter, after `[` for Shift and after `O` for Ctrl.
    if command.properties.isLowercase { return bytes[1] == UInt8(ascii: "O") ? .control : .shift }
    return numbers.count == 2 ? Modifiers(rawValue: max(0, numbers[1] - 1)) : []
  }
}

/// Gathers a bracketed paste up to its end mark, in bounded memory.
struct PasteCollector: Sendable {
  private static let endMark: [UInt8] = Array("\u{1B}[201~".utf8)

  private var bytes: [UInt8] = []
  private var count: Int = 0

  /// How much of the end mark the latest bytes spell.
  private var matched: Int = 0

  /// Returns the event once the paste has ended.
  mutating func take(_ byte: UInt8) -> InputEvent? {
    count += 1
    if count <= InputDecoder.pasteLimit { bytes.append(byte) }
    matched = byte == Self.endMark[matched] ? matched + 1 : byte == ASCII.escape ? 1 : 0
    guard matched == Self.endMark.count else { return nil }

    let length = count - matched
    guard length <= InputDecoder.pasteLimit else { return .pasteOverflow }
    let text = String(systemBytes: bytes.prefix(length))
    return .paste(String(text.map { $0.isNewline ? "\n" : $0 }))
  }
}

extension Key {
  /// The key that sends this one ASCII byte.
  init(byte: UInt8) {
    let name: Name =
      switch byte {
      case 0x0A, 0x0D: .enter
      case 0x09: .tab
      case 0x08, 0x7F: .backspace
      case ASCII.escape: .escape
      case 0x01...0x1A: .control(Character(Unicode.Scalar(byte + 0x60)))
      case ASCII.printable: .character(Character(Unicode.Scalar(byte)))
      default: .other
      }
    self.init(name: name, bytes: [byte])
  }
}
