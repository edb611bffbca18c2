import Epidemic
import Runs

/// How to read a table: flags on the command line, and `name=value` pairs at the prompt.
package struct DataOptions: Equatable, Sendable {
  package enum Name: String, CaseIterable, Sendable {
    case column
    case count = "as"
    case filter = "where"
    case from, dates, time, decimal, weeks, gaps, encoding
  }

  package enum DateOrder: String, CaseIterable, Sendable { case dmy, mdy, ymd }
  package enum DecimalMark: String, CaseIterable, Sendable { case point, comma }

  /// The calendar that numbers the weeks, or `steps` for weeks of one step.
  package enum Weeks: String, CaseIterable, Sendable { case iso, cdc, steps }
  /// What became of the new cases of steps that have no count.
  package enum Gaps: String, CaseIterable, Sendable { case covered, unobserved, zeros }

  /// What a `meets` file holds: whom one person of each row meets, the same for each column, or how
  /// many people go from one to another.
  package enum MeetsAs: String, CaseIterable, Sendable { case contacts, transposed, flows }

  package struct Filter: Equatable, Sendable {
    package let column: String
    package let value: String
  }

  /// What data can count, besides a model's own names.
  package static let counts: [Metric] = [
    .state(.sick), .newCases, .totalCases, .state(.dead), .onsets, .newDead,
  ]
  /// The furthest that a row may lie from step 0, or from the first row.
  package static let mostSteps: Int = 1_000_000

  package private(set) var column: String? = nil
  package private(set) var count: Metric? = nil
  /// A row must pass them all.
  package private(set) var filters: [Filter] = []
  package private(set) var from: Int? = nil
  package private(set) var dates: DateOrder? = nil
  package private(set) var time: String? = nil
  package private(set) var decimal: DecimalMark? = nil
  package private(set) var weeks: Weeks? = nil
  package private(set) var gaps: Gaps? = nil
  package private(set) var encoding: String? = nil
  package internal(set) var meetsAs: MeetsAs? = nil
  private let arePairs: Bool

  package init(arePairs: Bool = false) { self.arePairs = arePairs }

  /// From words such as `column=in_bed` and `where=state=Bavaria`.
  package init(pairs: [String]) throws(Refusal) {
    arePairs = true
    for pair in pairs {
      guard let (name, value) = pair.sides else {
        throw Refusal(
          "\(pair.quoted) is not name=value, such as column=cases. Put a name with spaces in quotes."
        )
      }
      try Refusal.naming(name.quoted) { try set(Choice.parse(name), to: value) }
    }
  }

  /// From the words after the file of `subgroups` or `meets`. `nil` if they are sizes or contacts.
  init?(afterFileIn words: [String], takesAs: Bool) throws(Refusal) {
    let names = ["column", "where", "decimal", "encoding"] + (takesAs ? ["as"] : [])
    let pairs = words.dropFirst().map(\.sides)
    guard !words[0].contains("="), let first = pairs.first, let (name, value) = first,
      name.cleaned == "column" || value.first?.isLetter == true
    else { return nil }
    arePairs = true
    for (word, pair) in zip(words.dropFirst(), pairs) {
      guard let (name, value) = pair, names.contains(name.cleaned) else {
        throw Refusal(
          "\(word.quoted) is neither a name with a number nor an option of a file. "
            + "Those are \(names.map { $0 + "=" }.listed(joinedBy: "and")).")
      }
      try Refusal.naming(name.quoted) {
        guard name.cleaned == "as" else { return try set(Choice.parse(name), to: value) }
        meetsAs = try Choice.parse(value) as MeetsAs
      }
    }
  }

  /// For a file at the prompt that has no options.
  package static let typed: DataOptions = DataOptions(arePairs: true)

  /// The flags that hold for `--subgroups` and `--meets` too.
  package var forAnyTable: DataOptions {
    var options = DataOptions()
    options.decimal = decimal
    options.meetsAs = meetsAs
    return options
  }

  /// Refuses to count a name that is none of a model's states, pools and vectors.
  package func checkCount(among own: [String]) throws(Refusal) {
    guard let count, count.isArea else { return }
    try Refusal.naming(arePairs ? "'as'" : "--as") {
      _ = try Choice.index(of: count.name, among: Self.counts.map(\.name) + own)
    }
  }

  /// A sentence on an option that `subgroups` and `meets` take only at the prompt.
  package func offer(_ name: Name, _ value: String, to effect: String) -> String {
    arePairs ? " \(spelling(name, value)) \(effect)." : ""
  }

  func spelling(_ meaning: MeetsAs) -> String {
    (arePairs ? "as=" : "--meets-as ") + meaning.rawValue
  }

  /// An option as this user would type it, for a message.
  package func spelling(_ name: Name, _ value: String) -> String {
    arePairs ? "\(name.rawValue)=\(value)" : "--\(name.rawValue) \(value)"
  }

  /// The same for a value from a file, in quotes if it needs them.
  package func spelling(_ name: Name, quoting value: String) -> String {
    guard !value.allSatisfy({ $0.isLetter || $0.isNumber || "=/_-.,".contains($0) }) else {
      return spelling(name, value)
    }
    if arePairs { return WordScanner.quotedIfNeeded(spelling(name, value)) }
    return spelling(name, "'" + value.replacing("'", with: #"'\''"#) + "'")
  }

  mutating func set(_ name: Name, to text: String) throws(Refusal) {
    switch name {
    case .column: column = text
    case .time: time = text
    case .encoding: encoding = text
    case .dates: dates = try Choice.parse(text) as DateOrder
    case .decimal: decimal = try Choice.parse(text) as DecimalMark
    case .weeks: weeks = try Choice.parse(text) as Weeks
    case .gaps: gaps = try Choice.parse(text) as Gaps
    case .count:
      let word = String(text.cleaned.map { $0 == "-" || $0 == " " ? "_" : $0 })
      do { count = Self.counts[try Choice.index(of: word, among: Self.counts.map(\.name))] } catch {
        // Only the scenario can tell whether it is one of the model's own.
        guard let own = try? Names.parseState(text), Health(named: own) == nil else { throw error }
        count = .people([.tag(own)])
      }
    case .filter:
      guard let (column, value) = text.sides else {
        throw Refusal("Use COLUMN=VALUE, for example state=Bavaria.")
      }
      filters.append(Filter(column: column, value: value))
    case .from:
      let limit = Self.mostSteps
      guard let step = Int(text.cleaned), (-limit...limit).contains(step) else {
        throw Refusal("Use a whole number from \((-limit).grouped) to \(limit.grouped), such as 2.")
      }
      from = step
    }
  }
}

/// How what happens becomes what is reported: flags of `fit`, and options of `overlay`.
package struct Reporting: Equatable, Sendable {
  package enum Name: String, CaseIterable, Sendable {
    case reported, delay
    case area = "in"

    /// Whether `--vary` can stand in for it.
    package var canBeFitted: Bool { self != .area }
  }

  package private(set) var share: Chance = .always
  /// The mean steps until a report.
  package private(set) var delay: Thousandths = 0
  /// The subgroup, tag or variant that alone is counted.
  package private(set) var name: String? = nil
  package private(set) var given: Set<Name> = []

  package init() {}

  package var area: Area? { name.map(Area.tag) }

  package mutating func set(_ option: Name, to text: String) throws(Refusal) {
    switch option {
    case .reported:
      share = try Chance(parsing: text)
      guard share != .never else {
        throw Refusal("With 0% there would be no counts. Use more, such as 25%.")
      }
    case .delay: delay = try ValueFormat<Thousandths>.steps.parse(text)
    case .area:
      guard let parsed = try? Names.parse(text) else {
        throw Refusal("Name one subgroup, tag or variant, such as north.")
      }
      name = parsed
    }
    given.insert(option)
  }
}
