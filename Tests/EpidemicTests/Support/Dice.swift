import Epidemic
import Runs

/// Makes up settings and edits, the same ones for the same seed.
struct Dice {
  private let draws: Draws
  private var position = 0

  /// Whether it also knows tags, isolation, durations that vary and areas by state.
  private let hasPolicies: Bool

  /// The subgroups' names, if it also knows those, births, seasons, tracing and variants.
  var subgroups: [String]? = nil
  /// The names of the model's states and stocks, once it has made one.
  private(set) var states: [String] = []
  private(set) var stocks: [String] = []
  static let tags = ["a", "b", "c"]
  static let variants = ["delta", "eta"]

  init(seed: Int, hasPolicies: Bool = false) {
    self.hasPolicies = hasPolicies
    draws = Draws(key: UInt64(seed)).branch(1)
  }

  mutating func roll(_ range: ClosedRange<Int>) -> Int {
    position += 1
    return range.lowerBound + Draws.scale(draws[position], to: range.count)
  }

  mutating func oneIn(_ count: Int) -> Bool { roll(1...count) == 1 }

  mutating func pick<Value>(_ values: [Value]) -> Value { values[roll(0...values.count - 1)] }

  mutating func rule() -> Rule {
    (0..<roll(0...(hasPolicies ? 24 : 12))).reduce(Rule()) { rule, _ in change().applied(to: rule) }
  }

  mutating func change() -> RuleChange {
    if !stocks.isEmpty, oneIn(10) {
      return .routeScaling(pick(stocks), millionths: pick([0, 5, 10, 20]) * 100_000)
    }
    if let subgroups, oneIn(2) { return oneIn(2) ? mixing(among: subgroups) : course() }
    if hasPolicies, oneIn(2) { return policy() }
    let percent = Chance(percent: pick([0, 5, 40, 70, 100, 100]))
    return switch roll(0...10) {
    case 0: .infectionFactor(pick([1, 2, 3, 8, 9, 50]))
    case 1: .neighbours(pick(Rule.Neighbours.allCases))
    case 2: .contacts(pick(Rule.Contacts.allCases))
    case 3: .targets(pick(Rule.Targets.allCases))
    case 4: .chance(percent)
    case 5: .travel(Chance(percent: pick([0, 0, 1, 30, 100])))
    case 6: .incubation(pick([0, 1, 2, 5]))
    case 7: .fatality(percent)
    case 8: .immuneFor(pick([nil, 0, 1, 3, 9]))
    default: .sickFor(pick([nil, 1, 2, 4, 7, 17, Rule.longestDuration]))
    }
  }

  mutating func edit(in layout: GroupLayout) -> Edit {
    let treatment: Treatment =
      !states.isEmpty && oneIn(3)
      ? .move(pick(states))
      : hasPolicies && oneIn(4)
        ? pick([.tag(pick(Self.tags)), .untag(pick(Self.tags))])
        : pick([.infect, .infect, .vaccinate, .cure])
    let areas = (0..<roll(1...2)).map { _ in hasPolicies ? chain(in: layout) : area(in: layout) }
    return Edit(
      treatment, areas,
      as: subgroups != nil && treatment == .infect && oneIn(2) ? pick(Self.variants) : nil)
  }

  /// None, equal ones, or uneven ones with places, of which one may have no people.
  mutating func world() -> Subgroups? {
    guard !oneIn(4) else { return nil }
    guard !oneIn(3) else { return Subgroups(equal: pick([1, 2, 5, 30])) }
    let hasPlaces = oneIn(2)
    let members = (0..<roll(2...5)).map { index in
      let north = Double(roll(-80...80))
      let place = SIMD2(Double(roll(-170...170)), north)
      return Subgroups.Member(
        "s\(index)", weight: index == 0 ? 50 : pick([0, 1, 30, 200]), place: hasPlaces ? place : nil
      )
    }
    return Subgroups(members, kind: .people)
  }

  private mutating func mixing(among names: [String]) -> RuleChange {
    let multiplier = pick([0, 1, 5, 10, 25]) * 100_000
    switch roll(names.isEmpty ? 0...2 : 0...7) {
    case 0: return .mixing(.wellMixed)
    case 1: return pick([.seasons(Chance(percent: pick([0, 30, 90]))), .year(roll(2...9))])
    case 2: return .chanceMultiplier(oneIn(2) ? 1_000_000 : multiplier)
    case 3: return .away(pick([nil, 0, 10, 100]).map { Chance(percent: $0) })
    case 4:
      let rows = names.map { from in
        (from, Dictionary(uniqueKeysWithValues: names.map { ($0, pick([0, 0.5, 3])) }))
      }
      return .meets(oneIn(4) ? nil : MeetsTable(Dictionary(uniqueKeysWithValues: rows)))
    case 5:
      let pair = SubgroupPair(from: pick(names), to: oneIn(3) ? nil : pick(names))
      return .pairScaling(
        oneIn(2) ? pair : pair.reversed, millionths: multiplier, isBothWays: oneIn(2))
    default:
      return .scaling(
        Scaling(pick(Scaling.Trait.allCases), millionths: multiplier, for: pick(names)))
    }
  }

  private mutating func course() -> RuleChange {
    let chance = Chance(percent: pick([0, 30, 70, 100]))
    return switch roll(0...9) {
    case 0: .lifespan(pick([nil, 3, 40]))
    case 1: .protectedFor(pick([nil, 2, Thousandths(count: 3_500)]))
    case 2: .symptomsAfter(roll(0...3))
    case 3: .silent(chance)
    case 4, 5: .trace(chance)
    case 6: .traceDelay(roll(0...2))
    case 7: .escape(chance, for: pick(Self.variants + ["original"]), isReplacing: oneIn(3))
    case 8: .isolate(Chance(percent: 30))
    default:
      .scaling(
        Scaling(
          pick([.chance, .fatality, .isolate, .silent]), millionths: pick([0, 500_000, 2_500_000]),
          for: pick(Self.variants)))
    }
  }

  mutating func plan(in layout: GroupLayout) -> Plan {
    let condition = Condition(
      pick([.newCases, .totalCases, .people([.state(.sick)]), .people([form(in: layout)])]),
      pick(Condition.Comparison.allCases),
      pick([nil, .people(roll(0...9)), .share(Chance(percent: roll(1...20)))]))
    let trigger: Plan.Trigger = pick([
      .at(roll(0...20)), .after(roll(1...12)), .when(condition), .once(condition),
      .every(roll(1...4), from: pick([nil, roll(0...9)]), to: pick([nil, roll(9...20)])),
    ])
    return Plan(
      trigger, delay: pick([0, 0, 1, 7]), oneIn(3) ? .set(change()) : .edit(edit(in: layout)))
  }

  private mutating func policy() -> RuleChange {
    let steps = Thousandths(count: pick([300, 1_000, 1_500, 2_250]))
    return switch roll(0...11) {
    case 0, 1: .isolate(Chance(percent: pick([0, 20, 100])))
    case 2: .durations(pick(Rule.Durations.allCases))
    case 3: pick([.incubation(steps), .immuneFor(steps), .sickFor(max(1, steps))])
    case 4: .capacity(pick([nil, .people(5), .share(Chance(percent: 3))]))
    default:
      .scaling(
        Scaling(
          pick(Scaling.Trait.allCases), millionths: pick([0, 1, 5, 10, 25, 40]) * 100_000,
          for: pick(Self.tags)))
    }
  }

  private mutating func chain(in layout: GroupLayout) -> Area {
    let each = Area.each(Chance(percent: pick([0, 1, 30, 100])))
    let first = oneIn(8) ? each : oneIn(2) ? form(in: layout) : area(in: layout)
    let links = (0..<roll(0...2)).map { _ -> Area.Link in
      oneIn(3) ? .except(form(in: layout)) : .in(form(in: layout))
    }
    return links.isEmpty ? first : .chain(first, links)
  }

  private mutating func form(in layout: GroupLayout) -> Area {
    if !states.isEmpty, oneIn(3) { return .tag(pick(states + stocks)) }
    if let subgroups, oneIn(3) { return .tag(pick(subgroups + Self.variants)) }
    let shape = area(in: layout)
    let form = pick([
      .state(pick(Health.allCases)), .state(.sick), .isolated, .tag(pick(Self.tags)),
      shape.isShape ? shape : .all,
    ])
    return oneIn(3) ? .within(pick([0, 1, 2, 5, 33, 64]), of: form) : form
  }

  mutating func area(in layout: GroupLayout) -> Area {
    let (one, two) = (place(in: layout), place(in: layout))
    let block = Block(one).union(Block(two))
    return switch roll(0...9) {
    case 0: .block(rows: block.rows, columns: oneIn(3) ? nil : block.columns)
    case 1: .line(one, two)
    case 2: .circle(one, radius: roll(0...layout.rows / 2))
    case 3: .ring(one, radius: roll(0...layout.rows))
    case 4: .random(.people(roll(0...20)))
    case 5: .random(.share(Chance(percent: pick([1, 10, 60]))))
    case 6: oneIn(4) ? .all : .center
    default: .person(one)
    }
  }

  /// Often at a tile's border or the group's, where the engine has the most to get wrong.
  mutating func place(in layout: GroupLayout) -> Place {
    func coordinate(below end: Int) -> Int {
      oneIn(2) ? roll(0...end - 1) : min(pick([0, 63, 64, 127, 128, .max]), end - 1)
    }
    return Place(row: coordinate(below: layout.rows), column: coordinate(below: layout.columns))
  }
}

/// Models of one's own.
extension Dice {
  /// Settings with a model, in either kind of time. No later setting can make a loop of it that takes no time.
  mutating func ruleWithAModel(time: Rule.Time) -> Rule {
    var rule = Rule()
    repeat {
      rule = Rule().with(lines().map(RuleChange.model))
    } while !rule.with(.incubation(0), .immuneFor(0)).stateTable.emptyLoop.isEmpty
    rule = rule.with(
      .assign(\.time, time), .chance(Chance(percent: time == .steps ? 60 : 20)),
      .sickFor(pick([2, 3, 6])),
      .mixing(pick(Rule.Mixing.allCases)), .durations(pick(Rule.Durations.allCases)),
      .incubation(pick([0, 1, 2])))
    if !rule.model.births.isEmpty { rule = rule.with(.lifespan(pick([5, 40, 3_000]))) }
    if oneIn(3) {
      rule = rule.with(
        .isolate(Chance(percent: 30)), .trace(Chance(percent: subgroups == nil ? 0 : 70)))
    }
    for _ in 0..<roll(0...12) { rule = change(to: rule).applied(to: rule) }
    return rule
  }

  /// One that leaves a step few enough ticks for a quick test.
  mutating func change(to rule: Rule) -> RuleChange {
    while true {
      let change = change()
      let new = change.applied(to: rule)
      if new.time == .steps
        || ReferenceTime.ticks(under: new) <= max(32, ReferenceTime.ticks(under: rule))
      {
        return change
      }
    }
  }

  private mutating func lines() -> [OwnModel.Line] {
    let own = (0..<pick([0, 1, 2, 3, 6])).map { "own\($0)" }
    states = Health.allCases.map(\.name) + own
    stocks = ["water", "flies", "air"].filter { _ in oneIn(4) }
    var lines = stocks.map { OwnModel.Line.stock(stock($0)) }
    for name in states where own.contains(name) || oneIn(name == "sick" ? 2 : 4) {
      var line = StateLine(
        name, is: own.contains(name) ? pick(Health.allCases + [.sick, .exposed]) : nil)
      if oneIn(3) { line.catches = pick([0, 250_000, 500_000, 2_000_000]) }
      if oneIn(3) {
        line.each = shares(but: name).map { Share($0.name, Chance(percent: pick([0, 5, 30]))) }
      }
      if name != "healthy" {
        if oneIn(2) { line.spreads = pick([0, 500_000, 1_000_000, 2_000_000]) }
        if !oneIn(4) { line.next = shares() }
        if line.look != nil || name == "dead" && line.next != nil, !oneIn(4) {
          line.lasts = .some(
            pick([nil, 0, 400, 1_000, 1_530, 2_000, 3_000]).map(Thousandths.init(count:)))
        }
        line.sheds = stocks.filter { $0 != "flies" && oneIn(2) }
      }
      lines.append(.state(line))
    }
    return lines + (oneIn(3) ? [.births(shares())] : [])
  }

  private mutating func stock(_ name: String) -> Stock {
    var stock = Stock(name, name == "flies" ? .vector : .pool)
    stock.lasts = pick([1, 3, Thousandths(count: 7_500)])
    guard stock.kind == .vector else {
      stock.spreads = pick([100_000, 700_000])
      return stock
    }
    stock.each = pick([Thousandths(count: 500), 2])
    stock.bites = pick([Thousandths(count: 300), 1])
    stock.catches = Chance(percent: pick([50, 100]))
    stock.infects = Chance(percent: pick([30, 100]))
    stock.incubation = Thousandths(count: pick([0, 800, 1_000, 2_300]))
    return stock
  }

  /// Of up to three states, and 100% in all. Own states come up more often.
  private mutating func shares(but other: String = "") -> [Share] {
    var names: [String] = []
    for _ in 0..<roll(1...3) {
      let name = pick((states + states.dropFirst(Health.allCases.count)).filter { $0 != other })
      if !names.contains(name) { names.append(name) }
    }
    var left = 100
    return names.map { name in
      let percent = name == names.last ? left : min(left, pick([0, 10, 33, 50, 50, 100]))
      left -= percent
      return Share(name, Chance(percent: percent))
    }
  }
}
