import Epidemic

/// What `meets` asks for.
package enum MeetsRequest: Equatable, Sendable {
  case off
  /// One row, which takes the place of any for the same subgroup.
  case row(LabelledMeets)
  case file(String, DataOptions = .typed)

  init(_ words: [String]) throws(Refusal) {
    guard words.count > 1 else {
      guard !words[0].contains("="), !words[0].isEmpty, !words[0].utf8.contains(0) else {
        throw Self.misuse
      }
      self = words[0].cleaned == "off" ? .off : .file(words[0])
      return
    }
    if let options = try DataOptions(afterFileIn: words, takesAs: true) {
      self = .file(words[0], options)
      return
    }
    var table: LabelledMeets = LabelledMeets(name: nil)
    for (label, text) in words.dropFirst().joined(separator: " ").pairs {
      guard let value: Double = Double(text.replacing(",", with: ".")) else { throw Self.misuse }
      try table.add(from: words[0], to: label, value: value, line: 0)
    }
    self = .row(table)
  }

  private static let misuse: Refusal = Refusal(
    "Give one row, as in 'meets children children=12 adults=4', or a file's name, in quotes if it has spaces."
  )
}

extension MeetsTable {
  /// The commands that make it, a row each.
  package var lines: [String] { rows.sorted { $0.key < $1.key }.map(Self.line) }

  /// The bytes of its `lines`. Only the rows that an earlier table lacks are measured.
  package func size(after earlier: MeetsTable?) -> Int {
    if let known = textSize.withLock({ $0 }) { return known }
    func size(of table: MeetsTable?, notIn other: MeetsTable?) -> Int {
      (table?.rows ?? [:]).reduce(0) { sum, row in
        other?.rows[row.key] == row.value ? sum : sum + Self.line(row.key, row.value).utf8.count
      }
    }
    let total =
      (earlier?.size(after: nil) ?? 0) - size(of: earlier, notIn: self)
      + size(of: self, notIn: earlier)
    textSize.withLock { $0 = total }
    return total
  }

  private static func line(_ from: String, _ row: [String: Double]) -> String {
    "meets \(from) " + row.sorted(by: <).map { "\($0)=\(text(of: $1))" }.joined(separator: " ")
  }

  /// The shortest that reads back as the same number.
  private static func text(of value: Double) -> String {
    Int(exactly: value).map(String.init) ?? String(value)
  }
}
