/// A value for `--json`. An object keeps its keys in the order given.
package indirect enum JSON: Sendable {
  case null
  case bool(Bool)
  case whole(Int128)
  /// One that is not finite is written as `null`.
  case number(Double)
  case string(String)
  case array([JSON])
  case object([(key: String, value: JSON)])

  package typealias Members = [(key: String, value: JSON)]

  package init(_ whole: some BinaryInteger) { self = .whole(Int128(whole)) }

  package init(count: Double) {
    self = Int(count.text).map { JSON($0) } ?? .number(Double(count.text) ?? count)
  }

  package init(_ strings: [String]) { self = .array(strings.map(JSON.string)) }

  package var text: String {
    switch self {
    case .null: "null"
    case .bool(let value): String(value)
    case .whole(let value): String(value)
    case .number(let value): value.isFinite ? String(value) : "null"
    case .string(let value): Self.quoted(value)
    case .array(let items): "[" + items.map(\.text).joined(separator: ", ") + "]"
    case .object(let pairs):
      "{" + pairs.map { "\(Self.quoted($0.key)): \($0.value.text)" }.joined(separator: ", ") + "}"
    }
  }

  /// In ASCII, so that it is the same in any locale and cannot steer a terminal.
  private static func quoted(_ text: String) -> String {
    let parts: [String] = text.utf16.map { (unit: UInt16) -> String in
      switch unit {
      case 0x22, 0x5C: "\\" + String(Unicode.Scalar(UInt8(unit)))
      case 0x20..<0x7F: String(Unicode.Scalar(UInt8(unit)))
      default: "\\u" + String(Int(unit) | 1 << 16, radix: 16).dropFirst()
      }
    }
    return "\"" + parts.joined() + "\""
  }
}
