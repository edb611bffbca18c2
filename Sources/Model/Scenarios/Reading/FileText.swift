import Commands
import Platform

/// Turns a file's bytes into lines, however its editor saved them.
package struct FileText: Sequence, IteratorProtocol {
  /// What the file should be, for a refusal to name.
  package enum Purpose { case scenario, table }

  private static let notText: [(start: [UInt8], name: String)] = [
    ([0x50, 0x4B, 3, 4], "a Word, Excel or zip file"),
    ([0xD0, 0xCF, 0x11, 0xE0], "a Word or Excel file"), (Array("{\\rtf".utf8), "rich text (RTF)"),
    (Array("%PDF".utf8), "a PDF"), ([0x1F, 0x8B], "compressed with gzip"),
  ]

  /// The one that it was read in, unless it is Unicode.
  package let codePage: String?
  private let text: String.UnicodeScalarView
  private let bytes: String.UTF8View
  private var position: String.Index
  /// Not in a table that has the usual line ends: there a cell may hold one of Unicode's own.
  private let hasUnicodeLineEnds: Bool

  /// Reads UTF-8, UTF-16 and UTF-32, and anything else in the code page.
  package init(
    _ bytes: [UInt8], codePage: String = CodePage.western, meantAs purpose: Purpose = .scenario
  ) throws(Refusal) {
    let (wanted, advice) =
      purpose == .scenario
      ? ("a scenario", "Save it as plain text in UTF-8.") : ("a CSV file", "Save it as CSV.")
    if let kind = Self.notText.first(where: { bytes.starts(with: $0.start) }) {
      throw Refusal("This is \(kind.name), not \(wanted). \(advice)")
    }
    let unicode = Self.asUnicode(bytes)
    // Bytes that a code page leaves out are read as spaces.
    guard var text = unicode ?? String(bytes, encoding: codePage, unitSize: 1, substitute: " ")
    else {
      throw Refusal(
        "This system has no encoding \(codePage.quoted). 'iconv -l' lists them, such as Windows-1251. "
          + "Or save the file in UTF-8.")
    }
    self.codePage = unicode == nil ? codePage : nil
    // DOS ends a file with Ctrl-Z.
    if text.utf8.last == 0x1A { text.unicodeScalars.removeLast() }
    guard !text.utf8.contains(0) else { throw Refusal("This is not a text file. \(advice)") }
    (self.text, self.bytes) = (text.unicodeScalars, text.utf8)
    position = text.startIndex
    hasUnicodeLineEnds =
      purpose == .scenario || !text.utf8.dropLast(2).contains { $0 == 10 || $0 == 13 }
  }

  /// Names the code page, if one was used. `choice` is how this user would give another.
  package func remark(offering choice: String) -> String? {
    codePage.map {
      "The file is not Unicode, and is read as \($0). \(choice) gives another encoding."
    }
  }

  package mutating func next() -> Substring? {
    guard position < text.endIndex else { return nil }
    let start = position
    // Only these bytes can begin a line end, and bytes are far quicker to pass than scalars.
    while true {
      position =
        bytes[position...].firstIndex {
          $0 <= 13 || hasUnicodeLineEnds && ($0 == 0xC2 || $0 == 0xE2)
        } ?? text.endIndex
      guard position < text.endIndex, !text[position].isLineEnd else { break }
      text.formIndex(after: &position)
    }
    let line = Substring(text[start..<position])
    guard position < text.endIndex else { return line }
    let isReturn = text[position] == "\r"
    text.formIndex(after: &position)
    if isReturn, position < text.endIndex, text[position] == "\n" {
      text.formIndex(after: &position)
    }
    return line
  }

  private static func asUnicode(_ bytes: [UInt8]) -> String? {
    // Each is known by its byte order mark, or by where its first letters have zeros.
    let wide: [(name: String, mark: [UInt8], zeros: [Bool])] = [
      ("UTF-32LE", [0xFF, 0xFE, 0, 0], [false, true, true, true]),
      ("UTF-32BE", [0, 0, 0xFE, 0xFF], [true, true, true, false]),
      ("UTF-16LE", [0xFF, 0xFE], [false, true, false, true]),
      ("UTF-16BE", [0xFE, 0xFF], [true, false, true, false]),
    ]
    let zeros = bytes.prefix(4).map { $0 == 0 }
    if let (name, mark, _) = wide.first(where: { bytes.starts(with: $0.mark) || zeros == $0.zeros })
    {
      return String(bytes, encoding: name, unitSize: mark.count, substitute: "\u{FFFD}")
    }
    if bytes.starts(with: [0xEF, 0xBB, 0xBF]) { return String(decoding: bytes, as: UTF8.self) }
    return String(validating: bytes, as: UTF8.self)
  }
}

extension Unicode.Scalar {
  fileprivate var isLineEnd: Bool {
    self == "\n" || self == "\r" || self == "\u{85}" || self == "\u{2028}" || self == "\u{2029}"
  }
}
