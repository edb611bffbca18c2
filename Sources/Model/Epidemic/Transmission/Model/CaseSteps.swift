/// How long a case is in each state that passes it on, on average, if no one stops them. There is one way
/// into an illness, so this is all that the next-generation matrix needs of the states.
package struct CaseSteps: Sendable {
  /// By the state's number.
  package private(set) var inState: [Double]
  /// Their sum, and the same with each step counted at its `spreads`.
  package private(set) var total: Double = 0
  package private(set) var weighted: Double = 0
  /// What a case gives to each stock.
  package private(set) var fed: [Double]
  /// The chance that it has passed along one link.
  private(set) var passed: Double = 0

  /// `nil` if a case may pass it on for ever. With `births`, a newborn can take its place. With `passing`, a
  /// link's chance, it is followed only until it has passed along that link.
  package init?(in table: StateTable, under rule: Rule, births: Bool, passing: Double = 0) {
    let states = table.rows.indices
    inState = states.map { _ in 0 }
    fed = table.stocks.map { _ in 0 }
    let births = births ? rule.lifespan.map { 1 / Double($0) } ?? 0 : 0
    // In whole steps births come last, and so take some who have only just entered a state.
    let entering = rule.time == .steps ? 1 - births : 1
    let matters = states.map { state in
      state != Health.healthy.rawValue
        && (table.passesItOn(state)
          || table.reached(from: [state], under: rule).contains(where: table.passesItOn))
    }
    var shares = states.map { $0 == table.caught ? entering : 0 }
    for _ in 0..<20_000 {
      guard shares.contains(where: { $0 > 1e-12 }) else { return }
      var next = states.map { _ in 0.0 }
      for state in states where shares[state] > 0 && matters[state] {
        let leaks = table.leaks[state].filter { $0.to != nil }
        let leaking = leaks.reduce(0) { $0 + $1.rate }
        let passes = min(rule.chanceCap, passing * table.rows[state].spreads)
        let kept = rule.time == .steps ? 1 - passes : 1
        guard
          let (steps, ending) = Self.stay(
            table.rows[state].lasts?.value, leaking: leaking * kept + passes, births: births,
            under: rule)
        else { return nil }
        passed += shares[state] * steps * passes
        if table.passesItOn(state) { add(shares[state] * steps, in: state, of: table) }
        for leak in leaks {
          next[leak.to ?? 0] += shares[state] * steps * leak.rate * entering * kept
        }
        var left = shares[state] * ending
        for exit in table.exits[state] {
          next[exit.to] += left * exit.chance.value
          left *= 1 - exit.chance.value
        }
      }
      shares = next
    }
    // What is left goes round for ever. That matters only if it goes through a state that passes it on.
    let circling = table.reached(from: states.filter { shares[$0] > 1e-6 }, under: rule)
    if circling.contains(where: table.passesItOn) { return nil }
  }

  /// One step of a first case, for an illness that has no end.
  init(oneStepIn table: StateTable) {
    inState = table.rows.map { _ in 0 }
    fed = table.stocks.map { _ in 0 }
    add(1, in: table.first, of: table)
  }

  private mutating func add(_ steps: Double, in state: Int, of table: StateTable) {
    inState[state] += steps
    total += steps
    weighted += steps * table.rows[state].spreads
    for (stock, amount) in table.feeds(state).enumerated() { fed[stock] += steps * amount }
  }

  /// The mean steps in a state, and the share who are there until its stay ends. `nil` is for ever.
  private static func stay(_ lasts: Double?, leaking: Double, births: Double, under rule: Rule)
    -> (steps: Double, ending: Double)?
  {
    let leaving = rule.time == .steps ? 1 - (1 - leaking) * (1 - births) : leaking + births
    guard leaving > 0 else { return lasts.map { ($0, 1) } }
    guard let lasts else { return (1 / leaving, 0) }
    let whole = lasts.rounded(.down)
    let ending: Double =
      switch (rule.time, rule.durations) {
      case (.continuous, .random): 1 / (1 + leaving * lasts)
      case (.continuous, .fixed): PortableMath.exp(-leaving * lasts)
      case (.steps, .random) where lasts > 1: (1 - leaving) / (1 + leaving * (lasts - 1))
      case (.steps, _):
        (whole == 0 ? 1 : PortableMath.exp(whole * PortableMath.logOfComplement(leaving)))
          * (1 - (lasts - whole) * leaving)
      }
    return ((1 - ending) / leaving, ending)
  }
}
