import Epidemic
import Testing

/// The engine against the slow model, cell for cell after every change.
@Suite struct ReferenceTests {
  private struct Pair {
    let grid: Bench
    /// The same run as a replay sees it, which records its cases.
    var witness: Bench?
    var model: ReferenceModel
    var edits = 0

    init(
      size: Int, seed: Int, rule: Rule, lanes: Int = 1, subgroups: Subgroups? = nil,
      records: Bool = false
    ) {
      grid = Bench(size: size, seed: UInt64(seed), rule: rule, lanes: lanes, subgroups: subgroups)
      witness =
        records
        ? Bench(
          size: size, seed: UInt64(seed), rule: rule, lanes: 6 - lanes, subgroups: subgroups,
          records: true) : nil
      model = ReferenceModel(size: size, seed: UInt64(seed), rule: rule, subgroups: subgroups)
    }

    mutating func apply(_ edit: Edit) throws {
      let found = model.apply(edit, draws: Draws(seed: model.seed, .area, at: edits))
      #expect(try grid.apply(edit, number: edits).found == found, "\(edit)")
      try witness?.apply(edit, number: edits)
      edits += 1
      try compare(after: "\(edit)")
    }

    mutating func set(_ change: RuleChange) throws {
      model.setRule(change.applied(to: model.rule))
      try grid.setRule(model.rule)
      try witness?.setRule(model.rule)
      try compare(after: "\(change)")
    }

    mutating func takeStep() throws {
      model.takeStep()
      try grid.takeStep()
      try witness?.takeStep()
      try compare(after: "a step")
    }

    /// Every case, by person and in order, with its source as a person and a step.
    func compareCases() throws {
      let (record, layout) = (try #require(witness?.record), model.layout)
      let found = record.ids.map { record[$0] }.map {
        ReferenceModel.Case(
          person: layout.index(of: $0.place),
          source: $0.source.map { layout.index(of: record[$0].place) * 1_000 + record[$0].caught },
          caught: $0.caught, sickFrom: $0.sickFrom, found: $0.found, ended: $0.ended,
          outcome: $0.outcome,
          route: record.routeNames[$0.route].word, variant: $0.variant)
      }
      var expected = model.cases
      for own in expected.indices {
        expected[own].source = expected[own].source.map {
          model.cases[$0].person * 1_000 + model.cases[$0].caught
        }
      }
      try #require(found.count == expected.count)
      let (one, two) = (
        found.sorted { $0.person < $1.person }, expected.sorted { $0.person < $1.person }
      )
      let difference = zip(one, two).first { $0 != $1 }
      try #require(difference == nil, "under \(model.rule)")
    }

    private func compare(after event: String) throws {
      let comment: Comment = "after \(event), at step \(model.step), under \(model.rule)"
      let (status, census, canChange) = (grid.status, model.census, model.canChange)
      let layout = model.layout
      let people = (0..<layout.size).map {
        model.people[layout.index(of: layout.place(ofPerson: $0))]
      }
      let different = firstDifference(grid.cells, people.map(\.health))
      let cases = model.totalCases
      let infected = people.count(where: \.hasBeenACase)
      try #require(different == nil, comment)
      try #require(status.census == census && status.canChange == canChange, comment)
      try #require(status.totalDead == model.totalDead, comment)
      try #require(status.totalCases == cases && status.everInfected == infected, comment)
      guard !model.rule.model.isEmpty else { return }
      try #require(firstDifference(grid.states, people.map(\.state)) == nil, comment)
      try #require(grid.spreaders == model.spreaders.count, comment)
      try #require(
        status.ownCounts.map(\.count) == model.rule.model.names.map { model.count(of: .tag($0)) },
        comment)
    }
  }

  /// Sides of 63, 64, 65, 128 and 129, and last rows that end before, at and after a tile's border.
  static let sizes = [
    1, 2, 3, 5, 10, 100, 3_969, 4_096, 4_097, 4_161, 4_224, 4_225, 16_384, 16_385, 16_575, 16_576,
    16_577, 16_641,
  ]

  @Test(arguments: sizes)
  func theDefaultRuleInfectsEveryone(size: Int) throws {
    var pair = Pair(size: size, seed: size, rule: Rule(infectionFactor: [3, 8, 50][size % 3]))
    try pair.apply(Edit(.infect, [.center]))
    while pair.grid.canChange { try pair.takeStep() }
    #expect(pair.grid.census[.sick] == size)
  }

  @Test(arguments: 0..<108)
  func randomSettingsAndEdits(seed: Int) throws {
    var dice = Dice(seed: seed)
    var pair = Pair(size: Self.sizes[seed % Self.sizes.count], seed: seed, rule: dice.rule())
    try pair.apply(Edit(.infect, [dice.area(in: pair.grid.layout)]))
    for _ in 0..<30 {
      // Work on the next step may have been done, wholly or in part, when a change arrives.
      if dice.oneIn(2) { _ = try pair.grid.prepareStep() }
      switch dice.roll(0...5) {
      case 0: try pair.apply(dice.edit(in: pair.grid.layout))
      case 1: try pair.set(dice.change())
      default: try pair.takeStep()
      }
    }
  }

  @Test(arguments: 0..<72)
  func tagsIsolationAndDurationsThatVary(seed: Int) throws {
    var dice = Dice(seed: seed, hasPolicies: true)
    let size = seed % 24 == 0 ? 90_000 : Self.sizes[seed % Self.sizes.count]
    var pair = Pair(size: size, seed: seed, rule: dice.rule(), lanes: 1 + seed % 5)
    for name in Dice.tags {
      try pair.apply(Edit(.tag(name), [.random(.share(Chance(percent: 40)))]))
    }
    try pair.apply(Edit(.infect, [.random(.people(1 + size / 300))]))
    for _ in 0..<24 {
      if dice.oneIn(2) { _ = try pair.grid.prepareStep() }
      switch dice.roll(0...5) {
      case 0, 1: try pair.apply(dice.edit(in: pair.grid.layout))
      case 2: try pair.set(dice.change())
      default: try pair.takeStep()
      }
    }
  }

  @Test(arguments: 0..<150)
  func subgroupsBirthsSeasonsTracingAndVariants(seed: Int) throws {
    var dice = Dice(seed: seed, hasPolicies: true)
    let (world, size) = (dice.world(), [7, 100, 900, 4_225, 9_000][seed % 5])
    dice.subgroups = world?.names ?? []
    var pair = Pair(
      size: size, seed: seed, rule: dice.rule(), lanes: 1 + seed / 5 % 5, subgroups: world,
      records: true)
    for name in Dice.tags {
      try pair.apply(Edit(.tag(name), [.random(.share(Chance(percent: 40)))]))
    }
    for variant in [nil] + (dice.oneIn(2) ? Dice.variants : []) {
      try pair.apply(Edit(.infect, [.random(.people(1 + size / 200))], as: variant))
    }
    for _ in 0..<24 {
      if dice.oneIn(2) { _ = try pair.grid.prepareStep() }
      switch dice.roll(0...6) {
      case 0: try pair.apply(dice.edit(in: pair.grid.layout))
      case 1: try pair.set(dice.change())
      default: try pair.takeStep()
      }
    }
    try pair.compareCases()
  }

  @Test(arguments: 0..<240)
  func ownModelsInBothKindsOfTime(seed: Int) throws {
    var dice = Dice(seed: seed, hasPolicies: true)
    let time: Rule.Time = seed % 3 == 0 ? .continuous : .steps
    let world = dice.oneIn(2) ? dice.world() : nil
    let size = seed % 20 == 0 ? 4_225 : dice.pick(time == .steps ? [7, 100, 900] : [7, 100, 300])
    dice.subgroups = world?.names ?? []
    var pair = Pair(
      size: size, seed: seed, rule: dice.ruleWithAModel(time: time), lanes: 1 + seed % 5,
      subgroups: world,
      records: true)
    for name in Dice.tags {
      try pair.apply(Edit(.tag(name), [.random(.share(Chance(percent: 40)))]))
    }
    for name in dice.states where dice.oneIn(2) {
      try pair.apply(Edit(.move(name), [.each(Chance(percent: 8))]))
    }
    for variant in [nil] + (dice.oneIn(2) ? Dice.variants : []) {
      try pair.apply(Edit(.infect, [.random(.people(1 + size / 50))], as: variant))
    }
    if time == .continuous, dice.oneIn(3) {
      for time in Rule.Time.allCases { try pair.set(.assign(\.time, time)) }
    }
    for _ in 0..<(time == .steps ? 24 : 14) {
      // A step has at least nine ticks, so a change can cut in after any of the first eight.
      for _ in 0..<dice.roll(0...(time == .steps ? 1 : 8)) { _ = try pair.grid.prepareStep() }
      switch dice.roll(0...6) {
      case 0, 1: try pair.apply(dice.edit(in: pair.grid.layout))
      case 2: try pair.set(dice.change(to: pair.model.rule))
      default: break
      }
      if pair.grid.step == 0 || !dice.oneIn(5) {
        try pair.takeStep()
      } else {
        try pair.set(.durations(dice.pick(Rule.Durations.allCases)))
      }
    }
    try pair.compareCases()
  }

  @Test(arguments: 0..<6)
  func editsBetweenTheSlicesOfAStep(seed: Int) throws {
    var dice = Dice(seed: seed)
    // Either setting makes the slices small enough for these 100 tiles to need several.
    let slicing: RuleChange =
      seed % 3 == 0
      ? .travel(Chance(percent: 2)) : .chance(Chance(percent: 80))
    var pair = Pair(size: 333_000, seed: seed, rule: Rule().with(.sickFor(2), slicing))
    try pair.apply(Edit(.infect, [.random(.people(1_500))]))
    for treatment in Treatment.allCases {
      try #require(try !pair.grid.prepareStep())
      let places = (0..<8).map { _ in dice.place(in: pair.grid.layout) }
      try pair.apply(Edit(treatment, places.map { .circle($0, radius: 12) }))
      try pair.takeStep()
    }
  }

  @Test func anIllnessKeepsToItsTimetable() throws {
    let rule = Rule().with(
      .contacts(.exactly), .incubation(2), .sickFor(3),
      .immuneFor(2))
    let grid = Bench(size: 2, seed: 1, rule: rule)
    try grid.apply(Edit(.infect, [.person(Place(row: 0, column: 0))]))
    let story = try (1...8).map { _ in
      try grid.takeStep()
      return String(grid.cells.compactMap { $0?.letter })
    }
    #expect(story == ["#e", "#e", "r#", "r#", ".#", "er", "er", "#."])
  }
}
