import Epidemic
import Foundation

/// The rule, person by person, as docs/model.md and docs/formats.md give it. It has no tiles,
/// no frontier and no tables.
struct ReferenceModel {
  struct Person {
    var health = Health.healthy
    /// The step at whose end this state is left.
    var leavesAt: Int?
    var isIsolated = false
    var tags = Set<String>()
    var subgroup = 0
    var variant = 0
    /// The variants that they had before that one, and are still immune to.
    var earlier = Set<Int>()
    /// Their cases, as positions in `cases`.
    var infections: [Int] = []
    /// The first step at whose end `isolate` can find them.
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

  let layout: GroupLayout
  let seed: UInt64
  private(set) var rule: Rule
  private(set) var step = 0
  /// By place. Those between boxes are no one.
  private(set) var people: [Person]
  let everyone: [Int]
  private(set) var cases: [Case] = []
  private(set) var variants = ["original"]
  private(set) var totalDead = 0
  private var tagNames: [String] = []
  /// For the cases made while `trace` was on: the step from which they are traced, once they are.
  private var traced: [Int: Int?] = [:]
  private let subgroupNames: [String]

  init(size: Int, seed: UInt64, rule: Rule, subgroups: Subgroups? = nil) {
    let layout = GroupLayout(size: size, subgroups: subgroups)
    (self.layout, self.seed, self.rule, subgroupNames) = (
      layout, seed, rule, subgroups?.names ?? [""]
    )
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

  var canChange: Bool {
    people.contains { $0.leavesAt != nil || rule.lifespan != nil && $0.health == .sick }
      || ReferenceContacts(in: self).canInfect
  }

  var totalCases: Int { cases.count }

  mutating func takeStep() {
    step += 1
    let hits = ReferenceContacts(in: self).infections
    let new = hits.map {
      Case(
        person: $0.target, source: people[$0.source].infections.last, caught: step,
        route: $0.isTravel ? "travel" : "neighbour", variant: people[$0.source].variant)
    }
    for person in spreaders where step >= people[person].showsFrom {
      if happens(scaled(rule.isolate.billionths, .isolate, person), draws(.isolation)[person]) {
        find(person)
      }
    }
    for person in people.indices where people[person].leavesAt == step {
      let risk = scaled(rule.fatality.billionths, .fatality, person)
      switch people[person].health {
      case .exposed: move(person, to: .sick)
      case .sick where happens(risk, draws(.fatality)[person]): move(person, to: .dead)
      case .sick: move(person, to: .recovered)
      default: move(person, to: .healthy)
      }
    }
    for own in new {
      if rule.trace != .never { traced[cases.count] = .some(nil) }
      begin(own, as: .exposed)
    }
    giveBirths()
    trace()
  }

  private mutating func begin(_ own: Case, as health: Health) {
    people[own.person].infections.append(cases.count)
    if people[own.person].health == .recovered {
      people[own.person].earlier.insert(people[own.person].variant)
      if rule.replacingVariants.contains(variants[own.variant]) { people[own.person].earlier = [] }
    }
    people[own.person].variant = own.variant
    cases.append(own)
    move(own.person, to: health)
  }

  private mutating func find(_ person: Int) {
    people[person].isIsolated = true
    if let own = people[person].infections.last { cases[own].found = step }
  }

  private mutating func giveBirths() {
    guard let lifespan = rule.lifespan else { return }
    var (number, count) = (-1, 0)
    while true {
      (number, count) = (
        number + 1 + gap(draws(.birth)[count], chance: 1 / Double(lifespan)), count + 1
      )
      guard number < layout.size else { return }
      move(layout.index(of: layout.place(ofPerson: number)), to: .healthy, as: .replaced)
    }
  }

  /// The oldest case first, so that a whole chain can be followed in one step.
  private mutating func trace() {
    for own in traced.keys.sorted() where cases[own].ended == nil {
      let person = cases[own].person
      if cases[own].source.flatMap({ cases[$0].found }) == step,
        happens(scaled(rule.trace.billionths, .trace, person), draws(.trace)[person])
      {
        traced[own] = step + rule.traceDelay
      }
      if let due = traced[own] ?? nil, due <= step, people[person].health == .sick,
        !people[person].isIsolated
      {
        find(person)
      }
    }
  }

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
      } else if area == .center, edit.treatment == .infect, cases.isEmpty,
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
        begin(Case(person: person, caught: step, variant: variant), as: .sick)
      case .vaccinate: move(person, to: .vaccinated)
      case .cure:
        // It takes a death back.
        if people[person].health == .dead { totalDead -= 1 }
        move(person, to: .healthy, as: .cured)
      case .tag(let name): people[person].tags.insert(name)
      case .untag(let name): people[person].tags.remove(name)
      }
    }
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
    case .tag(let name): return people.indices.map { has(name, $0) }
    case .random, .each: return people.map { _ in true }
    case .within(let radius, let form):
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
    for person in everyone where step == 0 || people[person].leavesAt == nil {
      startTimer(of: person)
      if step == 0, people[person].health == .sick { startSymptoms(of: person) }
    }
  }

  var spreaders: [Int] {
    people.indices.filter { people[$0].health == .sick && !people[$0].isIsolated }
  }

  private mutating func move(
    _ person: Int, to health: Health, as outcome: CaseRecord.Outcome? = nil
  ) {
    let wasIll = [.exposed, .sick].contains(people[person].health)
    people[person].health = health
    if let own = people[person].infections.last {
      if health == .sick {
        cases[own].sickFrom = step
        startSymptoms(of: person)
      } else if wasIll {
        (cases[own].ended, cases[own].outcome) = (
          step, outcome ?? (health == .dead ? .dead : .recovered)
        )
      }
    }
    if health == .dead { totalDead += 1 }
    if health == .healthy { (people[person].variant, people[person].earlier) = (0, []) }
    people[person].isIsolated = false
    startTimer(of: person)
  }

  private mutating func startSymptoms(of person: Int) {
    let isSilent = happens(scaled(rule.silent.billionths, .silent, person), draws(.silence)[person])
    people[person].showsFrom = isSilent ? .max : step + rule.symptomsAfter + 1
  }

  private mutating func startTimer(of person: Int) {
    let health = people[person].health
    let mean: Thousandths? =
      switch health {
      case .exposed: rule.incubation
      case .sick: rule.sickFor
      case .recovered: rule.immuneFor
      case .vaccinated: rule.protectedFor
      default: nil
      }
    let duration = mean.map {
      self.duration(mean: $0.count, by: draws(.duration).branch(health.rawValue)[person])
    }
    people[person].leavesAt = duration.map { step + $0 }
    if duration == 0 { move(person, to: health == .exposed ? .sick : .healthy) }
  }

  private func duration(mean: Int, by draw: UInt64) -> Int {
    guard rule.durations == .random, mean > 1_000 else {
      return mean / 1_000 + (Draws.scale(draw, to: 1_000) < mean % 1_000 ? 1 : 0)
    }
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
    rule.scalings.filter { $0.trait == trait && has($0.tag, person) }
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
  private func gap(_ draw: UInt64, chance: Double) -> Int {
    Int(log((Double(draw >> 12) + 0.5) * 0x1p-52) / log1p(-chance))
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

  func draws(_ purpose: Draws.Purpose) -> Draws { Draws(seed: seed, purpose, at: step) }

  func happens(_ billionths: Double, _ draw: UInt64) -> Bool {
    Double(Draws.scale(draw, to: 1_000_000_000)) < billionths
  }
}
