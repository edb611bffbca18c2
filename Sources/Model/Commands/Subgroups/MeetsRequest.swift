import Epidemic

/// What `meets` asks for.
package enum MeetsRequest: Equatable, Sendable {
  case off
  /// One row, which takes the place of any for the same subgroup.
  case row(LabelledMeets)
  case file(String, DataOptions = .typed)

  init(_ words: [String]) throws(Refusal) {
    let first = words[0]
    if words.count == 1 {
      guard !first.contains("="), !first.isEmpty, !first.utf8.contains(0) else { throw Self.misuse }
      self = first.cleaned == "off" ? .off : .file(first)
    } else if let options = try DataOptions(afterFileIn: words, takesAs: true) {
      self = .file(first, options)
    } else {
      var table = LabelledMeets(name: nil)
      for (label, text) in words.dropFirst().joined(separator: " ").pairs {
        guard let value = Double(text.replacing(",", with: ".")) else { throw Self.misuse }
        try table.add(from: first, to: label, value: value, line: 0)
      }
      self = .row(table)
    }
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

/// A table of who meets whom as it was written, before it is known which subgroups its labels stand for.
package struct LabelledMeets: Equatable, Sendable {
  private typealias Rows = [String: [String: Double]]

  private struct Entry: Equatable {
    let from: String
    let to: String
    let value: Double
    let line: Int
  }

  /// A row that adds up to more is far beyond what surveys find, and counts something else.
  private static let mostContacts: Double = 200

  /// Labels that only count the rows. Unless they are all names, they stand for the subgroups in order.
  package var numbering: [String] = []
  /// Whether its heading says that it counts people who travel.
  package var namesFlows: Bool = false
  /// Whether nothing but custom says that a row holds one person's contacts.
  package var isDirectionAssumed: Bool = false
  package var warnings: [String] = []
  /// Of its file.
  private let name: String?
  private let options: DataOptions
  private var entries: [Entry] = []

  package init(name: String?, options: DataOptions = .typed) {
    self.name = name
    self.options = options
  }

  package mutating func add(from: String, to: String, value: Double, line: Int) throws(Refusal) {
    guard value == 0 || (1e-100...1e100).contains(value) else {
      throw Refusal(
        "\(from.quoted) to \(to.quoted) must be a number of contacts, and cannot be \(value). Use 0 for none."
      )
    }
    let isTurned = options.meetsAs == .transposed
    entries.append(
      Entry(from: isTurned ? to : from, to: isTurned ? from : to, value: value, line: line))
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
    var warnings = warnings
    var own = try rows(among: subgroups) { warnings.append($0) }
    if options.meetsAs == .flows { own = try contacts(ofFlows: own, among: subgroups) }
    let isUnconfirmed = name != nil && options.meetsAs == nil
    if isUnconfirmed { try checkAreContacts(own) }
    var all = earlier?.rows ?? [:]
    for (from, row) in own {
      let met = row.filter { $0.value > 0 }
      all[from] = met.isEmpty ? nil : met
    }
    guard !all.isEmpty else {
      throw refusal("No one would meet anyone. Give some entry a value above 0.")
    }
    let isNowWhole = all.count == subgroups.members.count && earlier?.rows.count != all.count
    if isUnconfirmed || name == nil && isNowWhole, Self.seemsTransposed(all, among: subgroups) {
      let doubt =
        "The table may be the wrong way round: transposed, it is much nearer to reciprocal."
      // With one pair of subgroups that is often chance.
      guard !isDirectionAssumed || all.count < 3 else {
        throw refusal(
          "\(doubt) Add \(options.spelling(.transposed)) if a column holds whom one person meets, "
            + "or \(options.spelling(.contacts)) if a row does.")
      }
      warnings.append("\(doubt) A row should hold whom one person of that subgroup meets.")
    }
    return (MeetsTable(all), warnings)
  }

  private func rows(among subgroups: Subgroups, warn: (String) -> Void) throws(Refusal) -> Rows {
    var names: [String: String?] = [:]
    if numbering.contains(where: { subgroups.name(for: $0) == nil }) {
      guard numbering.count == subgroups.members.count else {
        throw refusal(
          "It has no labels, so it needs a row for each of the \(subgroups.members.count.counting("subgroup")), "
            + "and has \(numbering.count.grouped). Label its rows, or add what is missing.")
      }
      names = Dictionary(uniqueKeysWithValues: zip(numbering, subgroups.names.map(Optional.some)))
    }
    var rows: Rows = [:]
    var skipped: [String] = []
    for entry in entries {
      func resolve(_ label: String) throws(Refusal) -> String? {
        if let known = names[label] { return known }
        let found = subgroups.name(for: label)
        // Tables of the world often hold a few places that are no country now.
        guard found != nil || subgroups.kind == .world && name != nil && label.count == 3 else {
          throw refusal(subgroups.unknown(label).description, at: entry.line)
        }
        if found == nil { skipped.append(label) }
        names[label] = .some(found)
        return found
      }
      guard let from = try resolve(entry.from), let to = try resolve(entry.to) else { continue }
      guard rows[from, default: [:]].updateValue(entry.value, forKey: to) == nil else {
        throw refusal(
          "\(from.quoted) to \(to.quoted) is given twice. Keep one, or add them up.", at: entry.line
        )
      }
    }
    if !skipped.isEmpty {
      let codes = skipped.prefix(5).map(\.quoted) + (skipped.count > 5 ? ["some others"] : [])
      warn(
        "\(name ?? ""): No country has the code \(codes.listed(joinedBy: "or")), so those entries are left out."
      )
    }
    return rows
  }

  private func checkAreContacts(_ rows: Rows) throws(Refusal) {
    guard let (most, from) = rows.map({ (Self.sum(of: $1), $0) }).max(by: <),
      namesFlows || most > Self.mostContacts
    else { return }
    let cause =
      namesFlows
      ? "Its heading says that it counts people, and not one person's contacts."
      : "The row of \(from.quoted) adds up to \(Int(min(most, 1e18)).grouped), far beyond anyone's contacts."
    throw refusal(
      "\(cause) Add \(options.spelling(.flows)) if it counts people who travel, or "
        + "\(options.spelling(.contacts)) to take it as it is.")
  }

  /// The share of each subgroup's people who are in each. Whoever does not travel is at home.
  private func contacts(ofFlows flows: Rows, among subgroups: Subgroups) throws(Refusal) -> Rows {
    var rows: Rows = [:]
    for member in subgroups.members where member.weight > 0 {
      var row = flows[member.name] ?? [:]
      let moving = Self.sum(of: row)
      if moving == 0 {
        row = [member.name: 1]
      } else if row[member.name] ?? 0 == 0 {
        let people = Double(member.weight) / Double(Subgroups.Member.unit)
        guard subgroups.kind == .people || subgroups.kind == .world else {
          throw refusal(
            "Flows do not say how many stay in \(member.name.quoted). Give the subgroups their real sizes, "
              + "as in north=50000, or add those who stay as a flow from each to itself.")
        }
        guard moving <= people else {
          throw refusal(
            "More people leave \(member.name.quoted) than the \(Int(people).grouped) who live there. "
              + "Give the flows of one step, and the subgroups their real sizes.")
        }
        row[member.name] = people - moving
      }
      let total = Self.sum(of: row)
      rows[member.name] = row.mapValues { $0 / total }
    }
    return rows
  }

  /// In an order that gives the same sum on every run.
  private static func sum(of row: [String: Double]) -> Double { row.values.sorted().reduce(0, +) }

  /// The meetings of i with j are those of j with i, so a table the wrong way round shows.
  private static func seemsTransposed(_ rows: Rows, among subgroups: Subgroups) -> Bool {
    var asGiven = SIMD2<Double>.zero
    var transposed = SIMD2<Double>.zero
    for (index, one) in subgroups.members.enumerated() {
      guard let row = rows[one.name] else { continue }
      for two in subgroups.members[(index + 1)...] {
        func imbalance(_ first: Double, _ second: Double) -> SIMD2<Double> {
          let meetings = SIMD2(Double(one.weight) * first, Double(two.weight) * second)
          return SIMD2(abs(meetings.x - meetings.y), meetings.sum())
        }
        let there = row[two.name] ?? 0
        let back = rows[two.name]?[one.name] ?? 0
        asGiven += imbalance(there, back)
        transposed += imbalance(back, there)
      }
    }
    return asGiven.x > 0.1 * asGiven.y && transposed.x / transposed.y < asGiven.x / asGiven.y / 3
  }

  private func refusal(_ text: String, at line: Int = 0) -> Refusal {
    Refusal((name.map { "\($0): " + (line > 0 ? "Line \(line): " : "") } ?? "") + text)
  }
}
