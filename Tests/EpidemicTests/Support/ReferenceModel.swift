import Epidemic

/// The rule, person by person, as docs/model.md and docs/randomness.md give it. It has no tiles,
/// no frontier and no tables.
struct ReferenceModel {
  struct Person {
    var health = Health.healthy
    /// The step at whose end this state is left.
    var leavesAt: Int?
    var infections = 0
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
    people.reduce(into: Census()) { $0[$1.health] += 1 }
  }

  var canChange: Bool {
    if people.contains(where: { $0.leavesAt != nil }) { return true }
    guard rule.chance != .never, people.contains(where: { $0.health == .healthy }) else {
      return false
    }
    return people.indices.contains { person in
      people[person].health == .sick
        && (rule.travel != .never
          || neighbours(of: person).contains { people[$0.person].health == .healthy })
    }
  }

  mutating func takeStep() {
    step += 1
    let caught = people.indices.filter { people[$0].health == .sick }
      .flatMap(contacts).filter { people[$0].health == .healthy }
    for person in people.indices where people[person].leavesAt == step {
      switch people[person].health {
      case .exposed: move(person, to: .sick)
      case .sick where happens(rule.fatality, draws(.fatality)[person]): move(person, to: .dead)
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
  mutating func apply(_ edit: Edit, number: Int) -> Census {
    let isEligible = people.map { ($0.health == .healthy) == (edit.treatment != .cure) }
    var selected = Set<Int>()
    for (position, area) in edit.areas.enumerated() {
      if case .random(let amount) = area {
        let draws = Draws(seed: seed, .area, at: number).branch(position)
        selected.formUnion(pick(amount.count(inGroupOf: layout.size), of: isEligible, by: draws))
      } else {
        selected.formUnion(area.places(in: layout).map(layout.index))
      }
    }
    let found = selected.reduce(into: Census()) { $0[people[$1].health] += 1 }
    for person in selected where isEligible[person] {
      if edit.treatment == .infect { people[person].infections += 1 }
      move(person, to: edit.treatment.result)
    }
    return found
  }

  mutating func setRule(_ new: Rule) {
    rule = new
    for person in people.indices where step == 0 || people[person].leavesAt == nil {
      move(person, to: people[person].health)
    }
  }

  private mutating func move(_ person: Int, to health: Health) {
    let duration: Int? =
      switch health {
      case .exposed: rule.incubation
      case .sick: rule.sickFor
      case .recovered: rule.immuneFor
      default: nil
      }
    people[person].health = health
    people[person].leavesAt = duration.map { step + $0 }
    if duration == 0 { move(person, to: health == .exposed ? .sick : .healthy) }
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
    let count =
      switch rule.contacts {
      case .upTo: take(below: rule.infectionFactor + 1)
      case .atLeastOne: 1 + take(below: max(1, min(rule.infectionFactor, eligible.count)))
      case .exactly: rule.infectionFactor
      }

    let trips = draws(.travel).branch(person)
    let journeys = (0..<count).filter { happens(rule.travel, trips[3 * $0]) }
    let far = journeys.filter { happens(rule.chance, trips[3 * $0 + 1]) }
      .map { Draws.scale(trips[3 * $0 + 2], to: layout.size) }

    let size = min(count - journeys.count, eligible.count)
    let subsets = (0..<1 << eligible.count).filter { $0.nonzeroBitCount == size }
    let subset = subsets[take(below: subsets.count)]
    let attempts = draws(.chance).branch(person)
    let near = eligible.indices.filter { subset >> $0 & 1 == 1 }.map { eligible[$0] }
    return far + near.filter { happens(rule.chance, attempts[$0.direction]) }.map(\.person)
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

  private func draws(_ purpose: Draws.Purpose) -> Draws { Draws(seed: seed, purpose, at: step) }

  private func happens(_ chance: Chance, _ draw: UInt64) -> Bool {
    Draws.scale(draw, to: 1_000_000_000) < chance.billionths
  }
}
