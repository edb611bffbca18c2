import Epidemic

/// What `meets` asks for.
package enum MeetsRequest: Equatable, Sendable {
  case off
  /// One row, which takes the place of any for the same subgroup.
  case row(LabelledMeets)
  case file(String)

  init(_ words: [String]) throws(Refusal) {
    guard words.count > 1 else {
      guard !words[0].contains("="), !words[0].isEmpty, !words[0].utf8.contains(0) else {
        throw Self.misuse
      }
      self = words[0].cleaned == "off" ? .off : .file(words[0])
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

/// A table of who meets whom as it was written, before it is known which subgroups its labels stand for.
package struct LabelledMeets: Equatable, Sendable {
  private struct Entry: Equatable {
    let from: String
    let to: String
    let value: Double
    let line: Int
  }

  /// Of its file.
  private let name: String?
  private var entries: [Entry] = []

  package init(name: String?) {
    self.name = name
  }

  package mutating func add(from: String, to: String, value: Double, line: Int) throws(Refusal) {
    guard value == 0 || (1e-100...1e100).contains(value) else {
      throw Refusal(
        "\(from.quoted) to \(to.quoted) must be a number of contacts, and cannot be \(value). Use 0 for none."
      )
    }
    entries.append(Entry(from: from, to: to, value: value, line: line))
  }

  /// Its rows laid over those of another table.
  package func table(among subgroups: Subgroups?, over earlier: MeetsTable?) throws(Refusal) -> (
    table: MeetsTable, warnings: [String]
  ) {
    guard let subgroups else {
      throw Refusal(
        "There are no subgroups to meet. Make them first, as in 'subgroups children=20% adults=80%', or from a file with 'subgroups FILE' or --subgroups FILE."
      )
    }
    var (rows, names, skipped):
      ([String: [String: Double]], [String: String?], [(label: String, line: Int)]) = ([:], [:], [])
    for entry in entries {
      func resolve(_ label: String) throws(Refusal) -> String? {
        if let known: String? = names[label] { return known }
        let found: String? = subgroups.name(for: label)
        // Tables of the world often hold a few places that are no country now.
        guard found != nil || subgroups.kind == .world && name != nil && label.count == 3 else {
          throw located(subgroups.unknown(label), at: entry.line)
        }
        if found == nil { skipped.append((label, entry.line)) }
        names[label] = .some(found)
        return found
      }
      guard let from: String = try resolve(entry.from), let to: String = try resolve(entry.to)
      else { continue }
      guard rows[from, default: [:]].updateValue(entry.value, forKey: to) == nil else {
        throw located(
          Refusal("\(from.quoted) to \(to.quoted) is given twice. Keep one, or add them up."),
          at: entry.line)
      }
    }
    let table: MeetsTable = MeetsTable(
      (earlier?.rows ?? [:]).merging(rows.mapValues { $0.filter { $0.value > 0 } }) { $1 }.filter {
        !$0.value.isEmpty
      })
    guard !table.rows.isEmpty else {
      throw located(Refusal("No one would meet anyone. Give some entry a value above 0."), at: 0)
    }
    let gone: [String] =
      skipped.first.map {
        [
          "\(name ?? ""): Line \($0.line): no country has the code \(skipped.prefix(5).map(\.label.quoted).listed(joinedBy: "or")), so those entries are left out."
        ]
      } ?? []
    return (
      table,
      gone
        + (name != nil || table.rows.count == subgroups.members.count
          ? table.warnings(among: subgroups) : [])
    )
  }

  private func located(_ refusal: Refusal, at line: Int) -> Refusal {
    name.map { Refusal("\($0): " + (line > 0 ? "Line \(line): " : "") + refusal.description) }
      ?? refusal
  }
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

  /// The meetings of i with j are those of j with i, so a table the wrong way round shows.
  fileprivate func warnings(among subgroups: Subgroups) -> [String] {
    var (asGiven, transposed): (SIMD2<Double>, SIMD2<Double>) = (.zero, .zero)
    for (index, one) in subgroups.members.enumerated() {
      guard let row: [String: Double] = rows[one.name] else { continue }
      for two in subgroups.members[(index + 1)...] {
        let (there, back): (Double, Double) = (row[two.name] ?? 0, rows[two.name]?[one.name] ?? 0)
        func imbalance(_ first: Double, _ second: Double) -> SIMD2<Double> {
          let (a, b): (Double, Double) = (Double(one.weight) * first, Double(two.weight) * second)
          return SIMD2(abs(a - b), a + b)
        }
        (asGiven, transposed) = (
          asGiven + imbalance(there, back), transposed + imbalance(back, there)
        )
      }
    }
    guard asGiven.x > 0.1 * asGiven.y, transposed.x / transposed.y < asGiven.x / asGiven.y / 3
    else { return [] }
    return [
      "The table may be the wrong way round: transposed, it is much nearer to reciprocal. A row should hold whom one person of that subgroup meets."
    ]
  }
}
