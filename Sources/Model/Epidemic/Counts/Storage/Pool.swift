/// The people of one kind, by when their timers end.
final class Pool {
  struct Timers: Comparable {
    static var none: Timers { Timers() }

    /// The step in which they leave their state.
    var due: Int = .max
    /// The first step in which `isolate` can find them, or 0.
    var findable: Int = 0

    static func < (one: Timers, two: Timers) -> Bool {
      (one.due, one.findable) < (two.due, two.findable)
    }
  }

  struct Cohort {
    let timers: Timers
    let people: Row
  }

  let kind: Kind
  /// The rule for them.
  var values: ClassValues
  /// As their state has them, but the isolated spread nothing.
  var catches: Double = 0
  var spreads: Double = 0
  var feeds: [Double] = []
  var passesItOn: Bool = false
  /// Whether they leave their state with no timer.
  var drains: Bool = false
  /// The earliest first.
  var cohorts: [Cohort] = []
  /// How many have entered its state here, and how many of those were new cases.
  let arrivals: Row
  let cases: Row
  /// Those who came in the last tick by meeting the sick.
  let fresh: Row
  /// For each state, the position of the pool that they enter it in, or −1 until that is needed.
  var next: [Int32] = []
  private let rows: Rows

  init(_ kind: Kind, values: ClassValues, in rows: Rows, like other: Pool? = nil) {
    self.kind = kind
    self.values = values
    self.rows = rows
    arrivals = other.map { rows.copy($0.arrivals) } ?? rows.make()
    cases = other.map { rows.copy($0.cases) } ?? rows.make()
    fresh = other.map { rows.copy($0.fresh) } ?? rows.make()
    cohorts = other?.cohorts.map { Cohort(timers: $0.timers, people: rows.copy($0.people)) } ?? []
  }

  @inline(__always)
  func size(in run: Int) -> Double { cohorts.reduce(0) { $0 + $1.people[run] } }

  /// Those whose state will end by itself.
  func onTheirWay(in run: Int) -> Double {
    cohorts.reduce(0) { $0 + (drains || $1.timers.due < .max ? $1.people[run] : 0) }
  }

  func addThoseOnTheirWay(to row: Row) {
    for cohort in cohorts where drains || cohort.timers.due < .max {
      rows.add(cohort.people, to: row)
    }
  }

  func addSize(to row: Row) {
    for cohort in cohorts { rows.add(cohort.people, to: row) }
  }

  /// Takes the row over.
  func add(_ people: Row, _ timers: Timers) {
    var index: Int = cohorts.count
    while index > 0, cohorts[index - 1].timers > timers { index -= 1 }
    if index > 0, cohorts[index - 1].timers == timers {
      rows.add(people, to: cohorts[index - 1].people)
    } else if !rows.isEmpty(people) {
      return cohorts.insert(Cohort(timers: timers, people: people), at: index)
    }
    rows.free(people)
  }

  /// Hands over the cohorts that pass a test.
  func remove(where isWanted: (Timers) -> Bool) -> [Cohort] {
    let wanted: [Cohort] = cohorts.filter { isWanted($0.timers) }
    if !wanted.isEmpty { cohorts.removeAll { isWanted($0.timers) } }
    return wanted
  }
}

/// All in which people can differ, but for their time left.
struct Kind: Hashable {
  var subgroup: Int
  /// A bit for each tag.
  var tags: Int = 0
  var variant: Int = 0
  /// A bit for each variant to which they are still immune, though they have since caught another.
  var earlier: Int = 0
  /// Its number in the table of states, and its look.
  var state: Int = 0
  var health: Health = .healthy
  var isIsolated: Bool = false
  var isSilent: Bool = false
  var wasInfected: Bool = false
  /// The chance of leaving the state in each whole step. A random duration has no memory, and so needs no timer.
  var leaving: Double = 0

  /// Whether a variant that escapes could infect them. `nil` is one that no one has had yet.
  func canBeEscaped(by other: Int?) -> Bool {
    guard health == .recovered else { return health == .vaccinated }
    return other.map { $0 != variant && earlier >> $0 & 1 == 0 } ?? true
  }
}
