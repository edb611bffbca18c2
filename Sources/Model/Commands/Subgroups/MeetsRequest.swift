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
  package var lines: [String] {
    rows.sorted { $0.key < $1.key }.map { from, row in
      "meets \(from) "
        + row.sorted(by: <).map { "\($0)=\(Self.text(of: $1))" }.joined(separator: " ")
    }
  }

  /// The shortest that reads back as the same number.
  private static func text(of value: Double) -> String {
    Int(exactly: value).map(String.init) ?? String(value)
  }
}
