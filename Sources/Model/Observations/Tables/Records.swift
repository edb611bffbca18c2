import Commands
import Platform
import Scenarios

/// One row of a file of separated values.
package struct Record: Sendable {
  /// From the first to the last, counted from 1. A quoted cell can hold line breaks.
  package let lines: ClosedRange<Int>
  /// Without spaces around them, and without the empty ones at the end.
  package let cells: [String]
  /// How many cells were written.
  package let width: Int
  fileprivate var endsInsideQuotes: Bool = false

  package var line: Int { lines.lowerBound }

  package subscript(column: Int) -> String { column < cells.count ? cells[column] : "" }

  var hasFigure: Bool { cells.contains(where: \.isFigure) }

  /// How many of its cells are headings that some table is known by.
  var knownNames: Int {
    cells.prefix(20).count { cell in
      let heading = Heading(cell)
      return !cell.isBracketed
        && ["step steps days date", .days, .labels, .people, .from, .to].contains(
          where: heading.consists)
    }
  }

  /// The same lines with other cells.
  func holding(_ cells: [String]) -> Record {
    Record(lines: lines, cells: cells, width: cells.count)
  }

  func refusal(_ text: String) -> Refusal { Refusal("Line \(line): \(text)") }
}

extension [Record] {
  var leftOutRemarks: [String] {
    prefix(1).map {
      "Line \($0.line), \($0.cells.joined(separator: " ").quoted), is left out as a total or a note"
        + (count > 1 ? ", with \((count - 1).counting("more line"))." : ".")
    }
  }
}

/// Splits a file into rows and cells, at whichever separator it uses. It makes one pass and keeps no
/// row, so it serves for a file of any length.
package struct Records {
  package static let mostColumns: Int = 2_000

  /// The comma comes last, since the others' files hold decimal commas.
  private static let separators: [UInt8] = Array("\t;|,".utf8)
  private static let quote: UInt8 = UInt8(ascii: "\"")
  private static let space: UInt8 = UInt8(ascii: " ")
  private static let linesSampled: Int = 200

  let separator: UInt8
  private(set) var text: FileText
  private var lineNumber: Int = 0

  package init(_ bytes: [UInt8], codePage: String = CodePage.ofUser) throws(Refusal) {
    let text = try FileText(bytes, codePage: codePage, meantAs: .table)
    let scores = Self.separators.map { Records(text, separator: $0).score }
    if let best = scores.firstIndex(where: { 2 * $0 > scores.max() ?? 0 }) {
      self.init(text, separator: Self.separators[best])
      return
    }
    // Spaces, as R and NumPy write them, also stand inside the cells of a lone column.
    let lone = Records(text, separator: UInt8(ascii: ","))
    let spaced = Records(text, separator: Self.space)
    func isSeveral(_ row: Record) -> Bool {
      row.hasFigure && !row.cells.joined(separator: " ").isFigure
    }
    let isSpaced =
      spaced.sampled(where: isSeveral) > max(1, lone.sampled(where: \.hasFigure))
      || spaced.sampled { isSeveral($0) && $0.cells.allSatisfy(\.isFigure) } > 0
    self = isSpaced ? spaced : lone
  }

  private init(_ text: FileText, separator: UInt8) {
    self.text = text
    self.separator = separator
  }

  package mutating func next() throws(Refusal) -> Record? {
    guard let record = split() else { return nil }
    guard !record.endsInsideQuotes else {
      throw record.refusal("A quote is opened and never closed. Close it, or remove it.")
    }
    guard record.cells.count <= Self.mostColumns else {
      throw record.refusal(
        "There are over \(Self.mostColumns.grouped) columns. Keep only those that you need.")
    }
    return record
  }

  /// How many of the first rows it splits into cells that hold a figure.
  private var score: Int { sampled { $0.width > 1 && $0.hasFigure } }

  private func sampled(where isCounted: (Record) -> Bool) -> Int {
    var sample = self
    var count = 0
    while sample.lineNumber < Self.linesSampled, let record = sample.split() {
      if isCounted(record) { count += 1 }
    }
    return count
  }

  private mutating func split() -> Record? {
    let firstLine = lineNumber + 1
    var cells: [String] = []
    var cell: [UInt8] = []
    var width = 0
    var isQuoted = false
    var hasClosedQuote = false
    var isBlank = true
    func endCell() {
      width += 1
      // One cell past the limit is enough to refuse the row.
      if !isBlank, cells.count <= Self.mostColumns, case let text = Self.trimmed(cell),
        !text.isEmpty
      {
        cells += repeatElement("", count: min(width - 1, Self.mostColumns) - cells.count)
        cells.append(text)
      }
      cell.removeAll(keepingCapacity: true)
      isBlank = true
    }
    while let line = text.next() {
      lineNumber += 1
      let hasMark = line.unicodeScalars.first == "\u{FEFF}"
      for byte in line.utf8.dropFirst(hasMark ? 3 : 0) {
        let isDoubled = hasClosedQuote && byte == Self.quote
        let wasQuoted = hasClosedQuote
        hasClosedQuote = isQuoted && byte == Self.quote
        if byte == Self.quote, isQuoted || isBlank || isDoubled {
          isQuoted.toggle()
          guard isDoubled else { continue }
        } else if byte == separator, !isQuoted {
          if byte != Self.space || !isBlank || wasQuoted { endCell() }
          continue
        }
        cell.append(byte)
        isBlank = isBlank && byte == UInt8(ascii: " ")
      }
      guard isQuoted else { break }
      cell.append(UInt8(ascii: " "))
    }
    guard lineNumber >= firstLine else { return nil }
    if separator != Self.space || !isBlank { endCell() }
    return Record(
      lines: firstLine...lineNumber, cells: cells, width: width, endsInsideQuotes: isQuoted)
  }

  private static func trimmed(_ bytes: [UInt8]) -> String {
    let text = String(decoding: bytes, as: UTF8.self)
    let printable: ClosedRange<UInt8> = 0x21...0x7E
    if printable.contains(bytes[0]), printable.contains(bytes[bytes.count - 1]) { return text }
    func isBlank(_ scalar: Unicode.Scalar) -> Bool {
      scalar.properties.isWhitespace || scalar.properties.generalCategory == .format
    }
    var scalars = text.unicodeScalars.drop(while: isBlank)
    while scalars.last.map(isBlank) == true { scalars.removeLast() }
    return String(scalars)
  }
}
