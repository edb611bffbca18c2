import Epidemic
import Foundation

/// The rule, person by person, as docs/model.md and docs/randomness.md give it. It has no tiles,
/// no frontier and no tables.
struct ReferenceModel {
  struct Person {
    var health = Health.healthy
    /// The step at whose end this state is left.
    var leavesAt: Int?
    var infections = 0
    var isIsolated = false
    var tags = Set<String>()
  }

  let layout: GroupLayout
  let seed: UInt64
  private(set) var rule: Rule
  private(set) var step = 0
  private(set) var people: [Person]

  init(size: Int, seed: UInt64, rule: Rule) {
    layout = GroupLayout(size: size)
    self.seed = seed
    self.rule = rule
    people = Array(repeating: Person(), count: size)
  }

  var census: Census {
    people.reduce(into: Census()) {
      $0[$1.health] += 1
      if $1.isIsolated { $0.isolated += 1 }
    }
  }

  var canChange: Bool {
    if people.contains(where: { $0.leavesAt != nil }) { return true }
    func isOpen(_ person: Int) -> Bool {
      people[person].health == .healthy && scaled(1, .susceptibility, person) > 0
    }
    guard people.indices.contains(where: isOpen) else { return false }
    return spreaders.contains { person in
      scaled(rule.chance.billionths, .chance, person) > 0 && factor(of: person) > 0
        && (scaled(rule.travel.billionths, .travel, person) > 0
          || neighbours(of: person).contains { isOpen($0.person) })
    }
  }

  var totalCases: Int { people.reduce(0) { $0 + $1.infections } }

  mutating func takeStep() {
    step += 1
    let caught = spreaders.flatMap(contacts).filter { people[$0].health == .healthy }
    for person in spreaders {
      people[person].isIsolated = happens(
        scaled(rule.isolate.billionths, .isolate, person), draws(.isolation)[person])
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
    for person in Set(caught) {
      people[person].infections += 1
      move(person, to: .exposed)
    }
  }

  /// Returns who was in the areas, as they were before.
  @discardableResult
  mutating func apply(_ edit: Edit, draws: Draws) -> Census {
    let applies = people.map { person in
      switch edit.treatment {
      case .infect, .vaccinate: person.health == .healthy
      case .cure: person.health != .healthy
      case .tag(let name): !person.tags.contains(name)
      case .untag(let name): person.tags.contains(name)
      }
    }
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
      } else {
        selected.formUnion(people.indices.filter { isIn[$0] })
      }
    }
    let found = selected.reduce(into: Census()) { $0[people[$1].health] += 1 }
    for person in selected where applies[person] {
      switch edit.treatment {
      case .infect:
        people[person].infections += 1
        move(person, to: .sick)
      case .vaccinate: move(person, to: .vaccinated)
      case .cure: move(person, to: .healthy)
      case .tag(let name): people[person].tags.insert(name)
      case .untag(let name): people[person].tags.remove(name)
      }
    }
    return found
  }

  func members(of area: Area) -> [Bool] {
    switch area {
    case .state(let health): return people.map { $0.health == health }
    case .isolated: return people.map(\.isIsolated)
    case .tag(let name): return people.map { $0.tags.contains(name) }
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
    for person in people.indices where step == 0 || people[person].leavesAt == nil {
      move(person, to: people[person].health)
    }
  }

  private var spreaders: [Int] {
    people.indices.filter { people[$0].health == .sick && !people[$0].isIsolated }
  }

  private mutating func move(_ person: Int, to health: Health) {
    let mean: Thousandths? =
      switch health {
      case .exposed: rule.incubation
      case .sick: rule.sickFor
      case .recovered: rule.immuneFor
      default: nil
      }
    let duration = mean.map {
      self.duration(mean: $0.count, by: draws(.duration).branch(health.rawValue)[person])
    }
    people[person].health = health
    people[person].leavesAt = duration.map { step + $0 }
    if health != .sick { people[person].isIsolated = false }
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

  private func scaled(_ value: Int, _ trait: Scaling.Trait, _ person: Int) -> Double {
    rule.scalings.filter { $0.trait == trait && people[person].tags.contains($0.tag) }
      .reduce(Double(value)) { $0 * (Double($1.millionths) / 1e6) }
  }

  private func factor(of person: Int) -> Int {
    Int(min(1_000, scaled(rule.infectionFactor, .infectionFactor, person).rounded()))
  }

  /// Everyone whom a sick person passes the infection to, if they are healthy.
  private func contacts(of person: Int) -> [Int] {
    let eligible = neighbours(of: person).filter {
      rule.targets == .anyone || people[$0.person].health == .healthy
    }
    var draw = draws(.contacts)[person]
    func take(below bound: Int) -> Int {
      let product = draw.multipliedFullWidth(by: UInt64(bound))
      draw = product.low
      return Int(product.high)
    }
    func infects(_ other: Int, by draw: UInt64) -> Bool {
      happens(
        scaled(rule.chance.billionths, .chance, person) * scaled(1, .susceptibility, other), draw)
    }
    guard case let factor = factor(of: person), factor > 0 else { return [] }
    let count =
      switch rule.contacts {
      case .upTo: take(below: factor + 1)
      case .atLeastOne: 1 + take(below: max(1, min(factor, eligible.count)))
      case .exactly: factor
      }

    let trips = draws(.travel).branch(person)
    let travelContacts = (0..<count).filter {
      happens(scaled(rule.travel.billionths, .travel, person), trips[3 * $0])
    }
    let far = travelContacts.compactMap { journey in
      let other = Draws.scale(trips[3 * journey + 2], to: layout.size)
      return infects(other, by: trips[3 * journey + 1]) ? other : nil
    }

    let size = min(count - travelContacts.count, eligible.count)
    let subsets = (0..<1 << eligible.count).filter { $0.nonzeroBitCount == size }
    let subset = subsets[take(below: subsets.count)]
    let attempts = draws(.chance).branch(person)
    let near = eligible.indices.filter { subset >> $0 & 1 == 1 }.map { eligible[$0] }
    return far + near.filter { infects($0.person, by: attempts[$0.direction]) }.map(\.person)
  }

  private func neighbours(of person: Int) -> [(direction: Int, person: Int)] {
    let place = layout.place(at: person)
    let directions = rule.neighbours == .eight ? [0, 1, 2, 3, 5, 6, 7, 8] : [1, 3, 5, 7]
    return directions.compactMap { direction in
      let near = Place(row: place.row + direction / 3 - 1, column: place.column + direction % 3 - 1)
      return layout.contains(near) ? (direction, layout.index(of: near)) : nil
    }
  }

  private func pick(_ count: Int, of isEligible: [Bool], by draws: Draws) -> [Int] {
    let eligible = people.indices.filter { isEligible[$0] }
    guard count < eligible.count else { return eligible }
    guard count * (layout.size / eligible.count + 1) <= eligible.count / 256 else {
      return Array(eligible.sorted { (draws[$0], $0) < (draws[$1], $1) }.prefix(count))
    }
    var (chosen, dart) = (Set<Int>(), 0)
    while chosen.count < count {
      let person = Draws.scale(draws[dart], to: layout.size)
      if isEligible[person] { chosen.insert(person) }
      dart += 1
    }
    return Array(chosen)
  }

  /// With the C library's logarithm, which would have to differ by far more than it does to move a gap.
  private func each(_ chance: Chance, by draws: Draws) -> [Int] {
    var taken: [Int] = []
    for top in stride(from: 0, to: layout.rows, by: 64) where chance.billionths > 0 {
      for left in stride(from: 0, to: layout.columns, by: 64) {
        var (place, count) = (-1, 0)
        while true {
          let uniform = (Double(draws.branch(top).branch(left)[count] >> 12) + 0.5) * 0x1p-52
          (place, count) = (place + 1 + Int(log(uniform) / log1p(-chance.value)), count + 1)
          guard place < 4_096 else { break }
          let person = Place(row: top + place / 64, column: left + place % 64)
          if layout.contains(person) { taken.append(layout.index(of: person)) }
        }
      }
    }
    return taken
  }

  private func draws(_ purpose: Draws.Purpose) -> Draws { Draws(seed: seed, purpose, at: step) }

  private func happens(_ billionths: Double, _ draw: UInt64) -> Bool {
    Double(Draws.scale(draw, to: 1_000_000_000)) < billionths
  }
}
