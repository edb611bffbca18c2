import Epidemic
import Foundation

/// The rule, person by person, as docs/model.md and docs/formats.md give it. It has no tiles,
/// no frontier and no tables.
struct ReferenceModel {
  struct Person {
    /// A position in `states`, and that state's look.
    var state = 0
    var health = Health.healthy
    /// The time on the clock at which this state is left.
    var leavesAt: Int?
    /// The ticks' worth that they spread in the next, which is more if they caught it in the last.
    var worth = 1.0
    var hasBeenACase = false
    var isIsolated = false
    var tags = Set<String>()
    var subgroup = 0
    var variant = 0
    /// The variants that they had before that one, and are still immune to.
    var earlier = Set<Int>()
    /// Their cases, as positions in `cases`.
    var infections: [Int] = []
    /// The first time on the clock at which `isolate` can find them.
    var showsFrom = 0
  }

  struct Case: Equatable {
    var person: Int
    var source: Int? = nil
    var caught: Int
    var sickFrom: Int? = nil
    var found: Int? = nil
    var ended: Int? = nil
    var outcome: CaseRecord.Outcome? = nil
    var route = "seeded"
    var variant: Int
  }

  /// An infection that can still be traced.
  private struct Link {
    let source: Int?
    let target: Int
    var due: Int?
  }

  let layout: GroupLayout
  let seed: UInt64
  private(set) var rule: Rule
  private(set) var states: [ReferenceState]
  private(set) var time = ReferenceTime()
  private(set) var stocks = ReferenceStocks()
  /// By place. Those between boxes are no one.
  private(set) var people: [Person]
  let everyone: [Int]
  private(set) var cases: [Case] = []
  private(set) var variants = ["original"]
  private(set) var totalCases = 0
  private(set) var totalDead = 0
  private var tagNames: [String] = []
  private var links: [Link] = []
  /// Those who have been found in this step or tick.
  private var justFound = Set<Int>()
  private let subgroupNames: [String]

  init(size: Int, seed: UInt64, rule: Rule, subgroups: Subgroups? = nil) {
    let layout = GroupLayout(size: size, subgroups: subgroups)
    (self.layout, self.seed, self.rule, subgroupNames) = (
      layout, seed, rule, subgroups?.names ?? [""]
    )
    states = ReferenceState.all(under: rule)
    people = Array(
      repeating: Person(), count: subgroups == nil ? size : layout.rows * layout.columns)
    everyone = people.indices.filter { layout.contains(layout.place(at: $0)) }
    for person in everyone {
      people[person].subgroup = layout.boxes?.subgroup(in: Block(layout.place(at: person))) ?? 0
    }
  }

  var census: Census {
    everyone.reduce(into: Census()) {
      $0[people[$1].health] += 1
      if people[$1].isIsolated { $0.isolated += 1 }
    }
  }

  var step: Int { time.step }
  private var clock: Int { time.clock(under: rule) }

  /// Those who are not isolated, in a state that passes it on.
  var spreaders: [Int] {
    let passesItOn = states.map(\.passesItOn)
    return everyone.filter { passesItOn[people[$0].state] && !people[$0].isIsolated }
  }

  var canChange: Bool {
    let held = Set(everyone.map { people[$0].state }).map { states[$0] }
    let spreaders = spreaders
    let isStocked =
      !stocks.isEmpty
      || spreaders.contains { person in
        rule.model.stocks.contains {
          ReferenceStocks.share(of: states[people[person].state], in: $0) > 0
        }
      }
    if isStocked, held.contains(where: { $0.catches > 0 }) || !rule.escapes.isEmpty { return true }
    if rule.lifespan != nil,
      held.contains(where: { $0.look == .sick }) || !spreaders.isEmpty || !stocks.isEmpty
        || bearsCases
    {
      return true
    }
    return held.contains { $0.leavingRate(under: rule) > 0 }
      || people.contains { $0.leavesAt != nil }
      || ReferenceContacts(in: self).canInfect
  }

  /// Whether a newborn can come to be ill, or to pass it on, with no contact.
  private var bearsCases: Bool {
    var names = Set(rule.model.births.filter { $0.chance != .never }.map(\.name))
    for _ in states {
      names.formUnion(states.filter { names.contains($0.name) }.flatMap { $0.ways(under: rule) })
    }
    return states.contains { names.contains($0.name) && ($0.look.isIll || $0.passesItOn) }
  }

  func number(of name: String) -> Int? { states.firstIndex { $0.name == name } }

  /// The people of an area, or the units of a stock.
  func count(of area: Area) -> Int {
    rule.model.stocks.firstIndex { area == .tag($0.name) }.map(stocks.units)
      ?? members(of: area).count { $0 }
  }

  // MARK: Steps

  mutating func takeStep() {
    time.step += 1
    guard rule.time == .continuous else { return pass() }
    let isUniform =
      rule.alwaysTravels && rule.contacts != .atLeastOne && layout.subgroups == nil
      && rule.scalings.isEmpty && rule.escapes.isEmpty
      && !rule.canGoOnForever && states[0].catches == 1
      && states.dropFirst().allSatisfy { $0.catches == 0 && $0.look != .healthy }
    let healthy = Double(people.count { $0.health == .healthy }) / Double(layout.size)
    time.ticks = ReferenceTime.ticks(under: rule, open: isUniform ? healthy : 1)
    for tick in 0...time.ticks {
      time.tick = tick
      pass()
    }
    time.tick = nil
  }

  /// One whole step, or one tick.
  private mutating func pass() {
    var next = stocks
    next.pass(in: self)
    stocks = next
    let hits = time.tick == 0 ? [] : ReferenceContacts(in: self).infections
    var caught: [Int: Case] = [:]
    for hit in hits {
      caught[hit.target] = Case(
        person: hit.target, source: hit.source.flatMap { people[$0].infections.last }, caught: step,
        route: hit.route, variant: hit.variant)
      if rule.trace != .never { links.append(Link(source: hit.source, target: hit.target)) }
    }
    justFound = []
    let leaving = states.map { $0.leavingRate(under: rule) > 0 }
    for person in everyone {
      let own = people[person]
      if time.tick != 0 { people[person].worth = 1 }
      if let new = caught[person] { begin(new, in: Health.exposed.rawValue) }
      guard own.state > 0 || leaving[0] || caught[person] != nil else { continue }
      if time.tick != nil {
        passTick(for: person, leaving: leaving)
      } else if caught[person] == nil {
        seek(person)
        if !leak(person), own.leavesAt == step { endStay(of: person) }
      }
    }
    giveBirths()
    trace()
  }

  private mutating func passTick(for person: Int, leaving: [Bool]) {
    var hasEnded = people[person].leavesAt == clock
    if hasEnded { people[person].leavesAt = nil }
    if hasEnded, clock % 2 == 1 { endStay(of: person) }
    if time.isBackwards { seek(person) }
    // Each state has one turn, so someone can move again only to a state whose turn is still to come.
    var turn = time.isBackwards ? Int.max : -1
    while case let state = people[person].state, leaving[state],
      time.isBackwards ? state < turn : state > turn, leak(person)
    {
      turn = state
      hasEnded = false
    }
    if !time.isBackwards { seek(person) }
    if hasEnded, clock % 2 == 0 { endStay(of: person) }
  }

  /// Takes them through an `each`, or the end of a stay that has no timer. Says whether they went.
  private mutating func leak(_ person: Int) -> Bool {
    let state = states[people[person].state]
    var rest = state.leavingRate(under: rule)
    guard rest > 0 else { return false }
    let series = draws(.leak).branch(people[person].state)
    guard isUnder(time.chance(atRate: rest), series.branch(0)[person]) else { return false }
    for (index, way) in state.each.enumerated() {
      let isLast = index == state.each.count - 1 && state.endingRate(under: rule) == 0
      if isLast || isUnder(way.chance.value / rest, series.branch(1 + index)[person]) {
        move(person, to: number(of: way.name)!)
        return true
      }
      rest -= way.chance.value
    }
    guard people[person].leavesAt == nil else { return false }
    endStay(of: person)
    return true
  }

  private mutating func endStay(of person: Int, afterContact: Bool = false) {
    let state = people[person].state
    guard let shares = states[state].next else {
      let dies = happens(
        scaled(rule.fatality.billionths, .fatality, person), draws(.fatality)[person])
      return move(
        person, to: (dies ? Health.dead : .recovered).rawValue, afterContact: afterContact)
    }
    move(person, to: choose(among: shares, for: person), afterContact: afterContact)
  }

  private func choose(among shares: [Share], for person: Int) -> Int {
    var left = 1e9
    for (index, share) in shares.filter({ $0.chance != .never }).enumerated() {
      let own = Double(share.chance.billionths)
      let draw = draws(.exit).branch(people[person].state).branch(index)[person]
      if happens((own * 1e9 / left).rounded(), draw) { return number(of: share.name)! }
      left -= own
    }
    return 0
  }

  /// The nearest sick state on a case's way, unless the plain one is on it at all.
  private var firstSick: Int {
    var way = [Health.exposed.rawValue]
    var turn = 0
    while turn < way.count {
      let state = states[way[turn]]
      let names =
        (state.next?.map(\.name) ?? ["dead", "recovered"])
        + rule.model.states.filter { $0.name == state.name }.flatMap(\.each).map(\.name)
      if way[turn] != 0 { way += Set(names.compactMap(number)).subtracting(way).sorted() }
      turn += 1
    }
    let sick = way.filter { states[$0].look == .sick && states[$0].lasts != 0 }
    return sick.isEmpty || sick.contains(Health.sick.rawValue) ? Health.sick.rawValue : sick[0]
  }

  private mutating func begin(_ own: Case, in state: Int) {
    let old = people[own.person]
    move(own.person, to: 0, as: .reinfected)
    if !old.health.isUninfected, !rule.replacingVariants.contains(variants[own.variant]) {
      people[own.person].earlier = old.earlier.union([old.variant])
    }
    people[own.person].variant = own.variant
    people[own.person].infections.append(cases.count)
    cases.append(own)
    move(own.person, to: state, afterContact: time.tick != nil)
  }

  private mutating func seek(_ person: Int) {
    let own = people[person]
    guard rule.isolate != .never, own.health == .sick, !own.isIsolated, clock >= own.showsFrom
    else { return }
    let chance = scaled(rule.isolate.billionths, .isolate, person)
    let draw = draws(.isolation)[person]
    if time.tick == nil
      ? happens(chance, draw) : isUnder(time.chance(atRate: min(1, chance / 1e9)), draw)
    {
      find(person)
    }
  }

  private mutating func find(_ person: Int) {
    people[person].isIsolated = true
    justFound.insert(person)
    if let own = people[person].infections.last { cases[own].found = cases[own].found ?? step }
  }

  private mutating func giveBirths() {
    guard let lifespan = rule.lifespan else { return }
    var number = -1
    for count in 0... {
      number += 1 + gap(draws(.birth)[count], chance: time.chance(atRate: 1 / Double(lifespan)))
      guard number < layout.size else { return }
      let person = layout.index(of: layout.place(ofPerson: number))
      move(person, to: 0, as: .replaced)
      move(person, to: choose(among: rule.model.births, for: person))
    }
  }

  /// The oldest first, so that a whole chain can be followed at once.
  private mutating func trace() {
    var kept: [Link] = []
    for var link in links where people[link.target].health.isIll {
      let person = link.target
      if link.due == nil, link.source.map(justFound.contains) == true,
        happens(scaled(rule.trace.billionths, .trace, person), draws(.trace)[person])
      {
        link.due = time.clock(inSteps: rule.traceDelay, under: rule)
      }
      if link.due ?? .max <= clock, people[person].health == .sick {
        if !people[person].isIsolated { find(person) }
      } else if isOpen(link), link.due != nil || link.source.map(justFound.contains) != true {
        kept.append(link)
      }
    }
    links = kept
  }

  private func isOpen(_ link: Link) -> Bool {
    people[link.target].health.isIll
      && (link.due != nil || link.source.map { people[$0].health.isIll } == true)
  }

  // MARK: Edits

  func escape(of name: String, into person: Person) -> Double {
    let hasHadIt = person.earlier.union([person.variant]).contains { variants[$0] == name }
    return person.health == .vaccinated || person.health == .recovered && !hasHadIt
      ? rule.escapes[name]?.value ?? 0 : 0
  }

  /// Returns who was in the areas, as they were before.
  @discardableResult
  mutating func apply(_ edit: Edit, draws: Draws) -> Census {
    let applies = people.map { person in
      switch edit.treatment {
      case .infect:
        person.health == .healthy
          || !edit.isForHealthyOnly && escape(of: edit.variant ?? "original", into: person) > 0
      case .vaccinate: person.health == .healthy
      case .cure: person.health != .healthy
      case .tag(let name): !person.tags.contains(name)
      case .untag(let name): person.tags.contains(name)
      case .move(let name): states[person.state].name != name
      case .quarantine: preconditionFailure("The reference model has no quarantine.")
      }
    }
    if let name = edit.variant, !variants.contains(name) { variants.append(name) }
    if case .tag(let name) = edit.treatment, !tagNames.contains(name) { tagNames.append(name) }
    var selected = Set<Int>()
    for (position, area) in edit.areas.enumerated() {
      let isIn = members(of: area)
      if let amount = area.randomAmount {
        let count = amount.count(inGroupOf: isIn.count { $0 })
        selected.formUnion(
          pick(count, of: zip(isIn, applies).map { $0 && $1 }, by: draws.branch(position)))
      } else if let chance = area.eachChance {
        selected.formUnion(
          each(chance, by: draws.branch(position)).filter { isIn[$0] && applies[$0] })
      } else if area == .center, edit.treatment == .infect, totalCases == 0,
        let nearest = everyone.filter({ applies[$0] }).min(by: {
          distance(of: $0) < distance(of: $1)
        })
      {
        selected.insert(nearest)
      } else {
        selected.formUnion(people.indices.filter { isIn[$0] })
      }
    }
    let found = selected.reduce(into: Census()) {
      $0[edit.treatment == .infect && applies[$1] ? .healthy : people[$1].health] += 1
    }
    for person in selected where applies[person] {
      switch edit.treatment {
      case .infect:
        let variant = variants.firstIndex(of: edit.variant ?? "original") ?? 0
        begin(Case(person: person, caught: step, variant: variant), in: firstSick)
      case .vaccinate: move(person, to: Health.vaccinated.rawValue)
      case .cure: move(person, to: 0, as: .cured)
      case .move(let name):
        let state = number(of: name)!
        move(person, to: state, as: states[state].look.isUninfected ? .cured : nil)
      case .tag(let name): people[person].tags.insert(name)
      case .untag(let name): people[person].tags.remove(name)
      case .quarantine: break
      }
    }
    links = links.filter(isOpen)
    return found
  }

  private func distance(of person: Int) -> Int {
    let (place, center) = (layout.place(at: person), layout.center)
    let (down, across) = (place.row - center.row, place.column - center.column)
    return down * down + across * across
  }

  func members(of area: Area) -> [Bool] {
    let places = places(of: area)
    return everyone.reduce(into: people.map { _ in false }) { $0[$1] = places[$1] }
  }

  private func places(of area: Area) -> [Bool] {
    switch area {
    case .state(let health): return people.map { $0.health == health }
    case .isolated: return people.map(\.isIsolated)
    case .tag(let name):
      return people.indices.map { has(name, $0) || states[people[$0].state].name == name }
    case .random, .each: return people.map { _ in true }
    case .hubs, .friends: preconditionFailure("The reference model has no network.")
    case .within(let radius, let form, _):
      // Along the rows and then down the columns, empty places included.
      let (inner, columns) = (members(of: form), layout.columns)
      let across = (0..<layout.rows * columns).map { place in
        (max(0, place % columns - radius)...min(columns - 1, place % columns + radius)).contains {
          let other = place - place % columns + $0
          return other < inner.count && inner[other]
        }
      }
      return people.indices.map { person in
        (max(0, person / columns - radius)...min(layout.rows - 1, person / columns + radius))
          .contains { across[$0 * columns + person % columns] }
      }
    case .chain(let first, let links):
      return links.reduce(members(of: first)) { sofar, link in
        let keeps = link == .in(link.form)
        return zip(sofar, members(of: link.form)).map { $0 && $1 == keeps }
      }
    default:
      var isIn = people.map { _ in false }
      for place in area.places(in: layout) { isIn[layout.index(of: place)] = true }
      return isIn
    }
  }

  mutating func setRule(_ new: Rule) {
    rule = new
    states = ReferenceState.all(under: new)
    for person in everyone where step == 0 || people[person].leavesAt == nil {
      startTimer(of: person)
      if step == 0, people[person].health == .sick { startSymptoms(of: person) }
    }
  }

  // MARK: One person

  private mutating func move(
    _ person: Int, to state: Int, as outcome: CaseRecord.Outcome? = nil, afterContact: Bool = false
  ) {
    people[person].state = state
    if afterContact, states[state].passesItOn { people[person].worth = 1.5 }
    if states[state].look != people[person].health {
      changeLook(of: person, to: states[state].look, as: outcome)
    }
    startTimer(of: person, afterContact: afterContact)
  }

  private mutating func changeLook(of person: Int, to new: Health, as outcome: CaseRecord.Outcome?)
  {
    let old = people[person].health
    people[person].health = new
    people[person].isIsolated = false
    if new.isUninfected {
      people[person].variant = 0
      people[person].earlier = []
    }
    if old.isUninfected, new.isIll {
      totalCases += 1
      people[person].hasBeenACase = true
    }
    if new == .dead { totalDead += 1 }
    // Only a birth does not take a death back.
    if old == .dead, outcome != .replaced { totalDead -= 1 }
    if new == .sick { startSymptoms(of: person) }

    let last = people[person].infections.last
    if new.isIll, last.map({ old.isUninfected && cases[$0].outcome != nil }) ?? true {
      people[person].infections.append(cases.count)
      cases.append(Case(person: person, caught: step, variant: 0))
    }
    guard let own = people[person].infections.last, old.isIll || new.isIll else { return }
    if new == .sick { cases[own].sickFrom = cases[own].sickFrom ?? step }
    cases[own].ended = new.isIll ? nil : step
    cases[own].outcome = new.isIll ? nil : outcome ?? (new == .dead ? .dead : .recovered)
  }

  private mutating func startSymptoms(of person: Int) {
    let isSilent = happens(scaled(rule.silent.billionths, .silent, person), draws(.silence)[person])
    people[person].showsFrom =
      isSilent
      ? .max : time.clock(inSteps: rule.symptomsAfter, under: rule) + (rule.time == .steps ? 1 : 0)
  }

  private mutating func startTimer(of person: Int, afterContact: Bool = false) {
    let state = people[person].state
    people[person].leavesAt = nil
    guard let stay = states[state].lasts, states[state].endingRate(under: rule) == 0 else { return }
    let draw = draws(.duration).branch(state)[person]
    let duration =
      rule.durations == .random && stay > 1
      ? randomStay(mean: stay.count, by: draw)
      : time.timer(
        for: stay, under: rule, afterContact: afterContact, by: Draws.scale(draw, to: 1_000))
    guard duration > 0 else { return endStay(of: person, afterContact: afterContact) }
    people[person].leavesAt = clock + duration
  }

  private func randomStay(mean: Int, by draw: UInt64) -> Int {
    var (steps, survival) = (1, 1 - 1_000 / Double(mean))
    while Double(draw) / 0x1p64 < survival {
      (steps, survival) = (steps + 1, survival * (1 - 1_000 / Double(mean)))
    }
    return steps
  }

  private func has(_ name: String, _ person: Int) -> Bool {
    people[person].tags.contains(name) || subgroupNames[people[person].subgroup] == name
      || people[person].variant > 0 && variants[people[person].variant] == name
  }

  func scaled(_ value: Int, _ trait: Scaling.Trait, _ person: Int) -> Double {
    scaled(value, trait) { has($0, person) }
  }

  /// For what has no tags.
  func scaled(_ value: Int, _ trait: Scaling.Trait, subgroup: Int, variant: Int) -> Double {
    scaled(value, trait) { $0 == subgroupNames[subgroup] || $0 == variants[variant] }
  }

  private func scaled(_ value: Int, _ trait: Scaling.Trait, where applies: (String) -> Bool)
    -> Double
  {
    rule.scalings.filter { $0.trait == trait && applies($0.tag) }
      .reduce(Double(value)) { $0 * (Double($1.millionths) / 1e6) }
  }

  /// A bit for each tag that is scaled, in the order in which they were made.
  func tagBits(of person: Int) -> Int {
    tagNames.filter { name in rule.scalings.contains { $0.tag == name } }.enumerated()
      .reduce(0) { $0 | (people[person].tags.contains($1.element) ? 1 << $1.offset : 0) }
  }

  /// Of anyone that there could be.
  var mostSusceptible: Double {
    func own(_ name: String) -> Double {
      Double(
        rule.scalings.first { $0.trait == .susceptibility && $0.tag == name }?.millionths
          ?? 1_000_000) / 1e6
    }
    return tagNames.reduce(subgroupNames.map(own).max() ?? 1) { $0 * max(1, own($1)) }
  }

  private func pick(_ count: Int, of isEligible: [Bool], by draws: Draws) -> [Int] {
    let eligible = people.indices.filter { isEligible[$0] }
    guard count < eligible.count else { return eligible }
    guard count * (layout.size / eligible.count + 1) <= eligible.count / 256 else {
      return Array(eligible.sorted { (draws[$0], $0) < (draws[$1], $1) }.prefix(count))
    }
    var (chosen, dart) = (Set<Int>(), 0)
    while chosen.count < count {
      let person = layout.index(
        of: layout.place(ofPerson: Draws.scale(draws[dart], to: layout.size)))
      if isEligible[person] { chosen.insert(person) }
      dart += 1
    }
    return Array(chosen)
  }

  /// With the C library's logarithm, which would have to differ by far more than it does to move a gap.
  func gap(_ draw: UInt64, chance: Double) -> Int {
    Int(min(1e18, log((Double(draw >> 12) + 0.5) * 0x1p-52) / log1p(-chance)))
  }

  private func each(_ chance: Chance, by draws: Draws) -> [Int] {
    var taken: [Int] = []
    for top in stride(from: 0, to: layout.rows, by: 64) where chance.billionths > 0 {
      for left in stride(from: 0, to: layout.columns, by: 64) {
        var (place, count) = (-1, 0)
        while true {
          let draw = draws.branch(top).branch(left)[count]
          (place, count) = (place + 1 + gap(draw, chance: chance.value), count + 1)
          guard place < 4_096 else { break }
          let person = Place(row: top + place / 64, column: left + place % 64)
          if layout.contains(person) { taken.append(layout.index(of: person)) }
        }
      }
    }
    return taken
  }

  func draws(_ purpose: Draws.Purpose) -> Draws {
    let series = Draws(seed: seed, purpose, at: step)
    return time.tick.map(series.branch) ?? series
  }

  private func isUnder(_ chance: Double, _ draw: UInt64) -> Bool { Double(draw) < chance * 0x1p64 }

  func happens(_ billionths: Double, _ draw: UInt64) -> Bool {
    Double(Draws.scale(draw, to: 1_000_000_000)) < billionths
  }
}
