/// Every state of a rule, and what follows from them. The engines, `r0` and R read nothing else of
/// the course of an illness. A state's number is its position.
///
/// A way to a name that has no row is left out. Such a model is still being typed, and takes no step.
package struct StateTable: Sendable {
  package struct Exit: Sendable, BitwiseCopyable {
    package let to: Int
    package let chance: Chance
    package let trait: Scaling.Trait?
  }

  /// A way out that needs no timer, since it has the same chance in every step, or the same rate.
  package struct Leak: Sendable, BitwiseCopyable {
    /// `nil` is the end of a stay, which leads on through the exits.
    package let to: Int?
    package let rate: Double
  }

  package let rows: [State]
  /// By state, without those that no one takes.
  package let exits: [[Exit]]
  package let leaks: [[Leak]]
  /// The mean stays that need a timer.
  package let timed: [Thousandths?]
  /// The state that a contact puts someone in.
  package let caught: Int
  /// The one that `infect` does: the plain sick, unless the model leads no case there.
  package let first: Int
  package let stocks: [Stock]
  let stays: [StateDuration?]
  /// Those that the rule alone can put people in.
  package private(set) var inPlay: Set<Int> = []
  /// Whether people can catch it again and again, so that an outbreak need never end.
  package private(set) var canGoOnForever: Bool = false
  /// Whether newborns can come to be ill, or to pass it on, with no contact.
  private(set) var bearsCases: Bool = false

  init(_ rows: [State], under rule: Rule) {
    func number(of name: String) -> Int? { rows.firstIndex { $0.name == name } }
    func isMemoryless(_ row: State) -> Bool {
      rule.time == .continuous && rule.durations == .random && row.lasts ?? 0 > 0
    }
    self.rows = rows
    stocks = rule.model.stocks
    exits = rows.map { row in
      row.exits.filter { $0.chance != .never }.compactMap { exit in
        number(of: exit.to).map { Exit(to: $0, chance: exit.chance, trait: exit.trait) }
      }
    }
    leaks = rows.map { row in
      row.each.filter { $0.chance != .never }.compactMap { share in
        number(of: share.name).map { Leak(to: $0, rate: share.chance.value) }
      } + (isMemoryless(row) ? [Leak(to: nil, rate: 1 / (row.lasts?.value ?? 1))] : [])
    }
    timed = rows.map { isMemoryless($0) ? nil : $0.lasts }
    stays = timed.map { $0.map { StateDuration(mean: $0, isRandom: rule.durations == .random) } }
    let exposed = Health.exposed.rawValue
    let isSkipped = rows[exposed].lasts == 0 && exits[exposed].map(\.to) == [Health.sick.rawValue]
    caught = isSkipped ? Health.sick.rawValue : exposed

    first = rule.model.isEmpty ? Health.sick.rawValue : Self.firstSick(among: rows)

    let ofACase = reached(from: [caught, first], under: rule)
    inPlay = ofACase
    canGoOnForever =
      ofACase.contains {
        rows[$0].catches > 0 || rows[$0].look == .recovered && !rule.replacingVariants.isEmpty
      }
      || rule.lifespan != nil || rows[Health.vaccinated.rawValue].lasts != nil
    guard !rule.model.isEmpty else { return }
    bearsCases = reached(from: exits[0].map(\.to), under: rule).contains {
      rows[$0].look.isIll || passesItOn($0)
    }
    let named = rule.model.states.compactMap { number(of: $0.name) }
    inPlay.formUnion(reached(from: named + exits[0].map(\.to), under: rule))
    canGoOnForever =
      canGoOnForever || !leaks[0].isEmpty
      || inPlay.contains { state in
        let onward = ways(from: state, under: rule)
        return onward.isEmpty
          ? feeds(state).contains { $0 > 0 } : reached(from: onward, under: rule).contains(state)
      }
  }

  package func number(of name: String) -> Int? { rows.firstIndex { $0.name == name } }

  /// It goes by names and not by shares, so that a sweep of one keeps its first cases.
  private static func firstSick(among rows: [State]) -> Int {
    let sick = Health.sick.rawValue
    var onward = [Health.exposed.rawValue]
    for turn in rows.indices where turn < onward.count && onward[turn] != Health.healthy.rawValue {
      let names = rows[onward[turn]].exits.map(\.to) + rows[onward[turn]].each.map(\.name)
      onward += rows.indices.filter { names.contains(rows[$0].name) && !onward.contains($0) }
    }
    return onward.contains(sick)
      ? sick : onward.first { rows[$0].look == .sick && rows[$0].lasts != 0 } ?? sick
  }

  /// The rows after the first six.
  package var own: ArraySlice<State> { rows.dropFirst(Health.allCases.count) }

  /// What one person in a state gives to each stock.
  package func feeds(_ state: Int) -> [Double] {
    stocks.map {
      $0.kind == .vector ? rows[state].spreads : rows[state].sheds.contains($0.name) ? 1 : 0
    }
  }

  /// Whether its people pass it on, by any route.
  package func passesItOn(_ state: Int) -> Bool {
    rows[state].spreads > 0 || !rows[state].sheds.isEmpty
  }

  /// States that lead round to themselves, each in under a step. People could go round them for ever.
  package var emptyLoop: [String] {
    var left = Set(rows.indices.filter { rows[$0].lasts ?? 1 < 1 })
    while let end = left.first(where: { state in
      left.isDisjoint(with: exits[state].map(\.to))
        || !left.contains { exits[$0].contains { $0.to == state } }
    }) {
      left.remove(end)
    }
    return left.sorted().map { rows[$0].name }
  }

  package var leakRates: [Double] { leaks.map { $0.reduce(0) { $0 + $1.rate } } }
  package var mostSpreading: Double { rows.reduce(0) { max($0, $1.spreads) } }
  package var mostCatching: Double { rows.reduce(1) { max($0, $1.catches) } }

  var looks: Set<Health> { Set(inPlay.map { rows[$0].look } + [.healthy, .sick]) }

  /// In the clock's units. A timer that starts in a tick may be a few longer than its stay.
  func longestTimer(in time: Rule.Time) -> Int {
    let steps = stays.compactMap { $0?.longest }.max() ?? 0
    return steps * time.unitsInAStep + (time == .steps ? 0 : 4 * steps.signum())
  }

  /// Whether the sick spread it, all alike, and no one else does.
  var spreadsPlainly: Bool {
    stocks.isEmpty && rows.allSatisfy { $0.spreads == ($0.look == .sick ? 1 : 0) }
  }

  /// Whether the plain healthy catch it, and no one else does.
  var catchesPlainly: Bool {
    rows[0].catches == 1 && rows.dropFirst().allSatisfy { $0.catches == 0 && $0.look != .healthy }
  }

  var anyStayVaries: Bool { stays.contains { $0?.varies == true } }

  /// Whether people who enter a state together can part ways.
  var divides: Bool { anyStayVaries || exits.contains { $0.count > 1 } }

  /// With those that it starts from.
  func reached(from start: [Int], under rule: Rule) -> Set<Int> {
    var found: Set<Int> = []
    var waiting = start
    while let state = waiting.popLast() {
      if found.insert(state).inserted { waiting += ways(from: state, under: rule) }
    }
    return found
  }

  private func ways(from state: Int, under rule: Rule) -> [Int] {
    var ways = leaks[state].compactMap(\.to)
    for exit in exits[state] where rows[state].lasts != nil {
      ways.append(exit.to)
      let isLessForSome = rule.scalings.contains {
        $0.trait == exit.trait && $0.millionths < Scaling.unit
      }
      if exit.chance == .always, !isLessForSome { break }
    }
    return ways
  }
}
