import Commands
import Epidemic
import Pictures
import Runs
import Testing

@testable import Exports

/// What `model`, its diagram, charts and tables say of a model.
@Suite struct ShownModelTests {
  private static let models = [
    "sir": "set sick-for 5; set r0 2",
    "seirs": """
    set sick-for 5; set incubation 3; set immune-for 30; set fatality 2%; set lifespan 1000; set r0 3
    """,
    "carriers": """
    set chance 5%; set incubation 3; set sick-for 5
    state carrier is sick: spreads x0.5, lasts 7, then recovered
    state exposed: then carrier 40% or sick
    """,
    "ebola": """
    set chance 0.84%; set incubation 7
    state hospital is sick: spreads x1.35, lasts 4.676, then funeral 81% or recovered
    state funeral is dead: spreads x13.015, lasts 2, then dead
    state sick: lasts 5.935, then hospital 80% or funeral 16.2% or recovered
    """,
    "cholera":
      "set sick-for 5; pool water: spreads x0.1, lasts 30; state sick: sheds water; set r0 2",
    "malaria": """
    set chance 0%; set sick-for 20; set immune-for 0; set time continuous; set durations random
    vector mosquitoes: 2 each, bites 0.3, catches 50%, incubation 10, infects 50%, lifespan 10
    """,
    "infants": """
    set sick-for 5; set lifespan 500; state infant is vaccinated: lasts 20, then healthy
    births infant 70% or healthy
    """,
    "at home":
      "set sick-for 5; state at-home is sick: spreads x0, lasts 4; state sick: each 60% to at-home",
  ]

  private static let stages =
    (1...16).map {
      "state stage\($0) is sick: lasts 2, then \($0 < 16 ? "stage\($0 + 1)" : "dead") 90% or recovered"
    }.joined(separator: "; ") + "; state sick: lasts 2, then stage1"

  private func desk(_ model: String) throws -> Desk {
    let desk = Desk(size: 10_000)
    let lines = (Self.models[model] ?? model).replacing("\n", with: "; ")
    try desk.type("set infection-factor 10; set mixing well-mixed; \(lines); infect random 20")
    return desk
  }

  private func prose(_ desk: Desk) throws -> String {
    try desk.type("model").joined(separator: " ")
  }

  private func drawn(_ desk: Desk, in size: SIMD2<Int>) -> [String] {
    var pieces: [String] = []
    ModelDiagram(of: desk.status).draw(in: size) { text, cell, _ in
      #expect(all(cell .>= 0) && all(cell &+ [text.count, 1] .<= size), "\(text) at \(cell)")
      pieces.append(text)
    }
    return pieces
  }

  // MARK: The text

  @Test func ebolaIsPrintedWithThePartsOfItsR0() throws {
    #expect(
      try desk("ebola").type("model").joined(separator: "\n") == """
        name       is         spreads  catches  lasts     R0  leads to
        healthy    healthy          -       x1      -      -  exposed
        exposed    exposed          -        -      7      -  sick
        sick       sick            x1        -  5.935  0.499  hospital 80%
                                                              funeral 16.2%
                                                              recovered 3.8%
        hospital   sick         x1.35        -  4.676  0.424  funeral 81%
                                                              recovered 19%
        recovered  recovered        -        -      -      -  -
        dead       dead             -        -      -      -  -
        funeral    dead       x13.015        -      2  1.771  dead

        The equations, for N people, with F the force of infection:
          F = (0.084 sick + 0.113 hospital + 1.093 funeral) / N
          d healthy/dt = -F healthy
          d exposed/dt = F healthy - 0.143 exposed
          d sick/dt = 0.143 exposed - 0.168 sick
          d hospital/dt = 0.135 sick - 0.214 hospital
          d recovered/dt = 0.0064 sick + 0.0406 hospital
          d dead/dt = 0.5 funeral
          d funeral/dt = 0.0273 sick + 0.173 hospital - 0.5 funeral
        They leave out luck, edits and plans. They are not quite what runs, since
        time is in whole steps and durations are fixed.

        R0 is 2.694, so the herd threshold, 1 - 1/R0, is 62.9%.
        r0=2.694
        """)
  }

  @Test(arguments: [
    ("carriers", "r0=2.2"), ("cholera", "r0=2"), ("malaria", "r0=4.5"),
    ("set chance 1%", "r0=none"),
  ])
  func theLastLineIsR0(model: String, line: String) throws {
    let lines = try desk(model).type("model")
    #expect(lines.last == line && lines.allSatisfy { $0.count <= 80 })
  }

  @Test(arguments: [
    ("set chance 1%", "There is no R0, since a case may pass it on for ever"),
    ("set sick-for 5; set r0 0.5", "the herd threshold is 0%"),
    ("cholera", "F = (0.1 sick + 0.01 water) / N"), ("cholera", "d water/dt = sick - 0.0333 water"),
    ("malaria", "F = (0.15 mosquitoes) / N"),
    ("malaria", "d mosquitoes/dt = 0.1 incubating_mosquitoes - 0.1 mosquitoes"),
    ("infants", "d infant/dt = 0.0014 N - 0.052 infant"),
    ("at home", "d at-home/dt = 0.6 sick - 0.25 at-home"),
    ("state mild is sick; state exposed: then mild 25% or sick", "d mild/dt = 0.25 F healthy"),
    (
      "state hub is sick: lasts 0, then dead; state sick: lasts 2, then hub",
      "through hub in no time"
    ),
  ])
  func theTextHas(model: String, words: String) throws {
    #expect(try prose(desk(model)).contains(words))
  }

  @Test(arguments: [
    ("set durations fixed", "durations are fixed"), ("set time steps", "whole steps"),
    ("set mixing grid", "on a grid"),
    ("tag old random 10%; set chance x2 for old", "differ by tag"),
    ("set isolate 10%", "isolated"), ("set seasons 10%", "seasons"),
    ("infect random 1 as delta", "variants"), ("reset; subgroups 4", "subgroups"),
  ])
  func itSaysWhyTheEquationsAreNotWhatRuns(command: String, reason: String) throws {
    let desk = try desk("malaria")
    #expect(try !prose(desk).contains("not quite"))
    try desk.type(command)
    #expect(
      try prose(desk).split(separator: "not quite what runs").dropFirst().joined().contains(reason))
  }

  // MARK: The diagram

  @Test(arguments: models.keys.sorted(), [SIMD2(78, 15), SIMD2(158, 23)])
  func everyArrowIsDrawn(model: String, size: SIMD2<Int>) throws {
    let desk = try desk(model)
    let diagram = ModelDiagram(of: desk.status)
    let pieces = drawn(desk, in: size)
    #expect(pieces.count { ["▶", "▼", "◀", "▲"].contains($0) } == diagram.arrows.count)
    let words = diagram.boxes.map(\.name) + diagram.arrows.map(\.label).filter { !$0.isEmpty }
    #expect(words.allSatisfy(pieces.contains))
  }

  @Test(arguments: 0..<12 as Range<UInt64>)
  func arrowsJoinTheirOwnBoxesAndOnlyCross(seed: UInt64) throws {
    let draws = Draws(key: seed)
    let names = ["sick", "one", "two", "three", "recovered", "healthy"]
    func pick(_ index: Int) -> String { names[Draws.scale(draws[index], to: names.count)] }
    let lines =
      (1...3).map { "state \(names[$0]) is sick: lasts 2, then \(pick($0))" }
      + (0...2).map { "state \(names[$0]): each 10% to \(names[$0 + 1])" }
    let desk = try desk(lines.joined(separator: "; ") + "; state sick: lasts 3, then \(pick(9))")
    let diagram = ModelDiagram(of: desk.status)
    let layout = try #require(DiagramLayout.fitting(diagram, in: [200, 40]))
    #expect(layout.arrows.count == diagram.arrows.count)
    var moves: Set<Set<SIMD2<Int>>> = []
    for (arrow, _, path, _) in layout.arrows {
      let passed = path.flatMap { cell in layout.frames.filter { $0.holds(cell) }.map(\.box.name) }
      #expect(passed == [arrow.from, arrow.to])
      for (one, two) in zip(path, path.dropFirst()) { #expect(moves.insert([one, two]).inserted) }
    }
  }

  @Test func withNoRoomItIsAListThatSaysWhereItEnds() throws {
    let desk = try desk(Self.stages)
    let whole = drawn(desk, in: [78, 30]).joined(separator: "\n")
    #expect(whole.split(separator: "recovered 10%").count - 1 == 16 && !whole.contains("And more"))
    #expect(drawn(desk, in: [78, 15]).last == "And more: see 'model'.")
    #expect(throws: Refusal.self) { try desk.export("m.svg what=model") }
  }

  @Test func aBoxLeavesOutItsOwnStates() throws {
    let desk = try desk("carriers")
    try desk.type("step 20")
    let boxes = ModelDiagram(of: desk.status).boxes
    #expect(boxes.compactMap(\.count).reduce(0, +) == 10_000)
    #expect(try boxes.first { $0.name == "carrier" }?.count == desk.count("carrier"))
    #expect(try desk.count("carrier") > 0)
  }

  @Test func itPrintsInASCII() throws {
    let picture = try desk("cholera").executor.execute(.query(.diagram)).replies.flatMap(\.lines)
    #expect(
      picture.joined(separator: "\n") == """
                   +---------+           +----------+           +-----------+
                   | healthy |           |   sick   |           | recovered |
                   |  9,980  +---------->|    20    +---------->|     0     |
                   |         |           | lasts 5  |           |           |
                   +---------+           +----+-----+           +-----------+
                        ^                     :
                        :                     :
                        :                     :
                        :                     v
                        :                +----------+
                        +..infects.......+  water   |
                                         |    0     |
                                         | lasts 30 |
                                         +----------+
        """)
  }

  @Test func theFigureHasEveryBoxAndKeepsItsTitleAsText() throws {
    let svg = try desk("ebola").export(#"m.svg what=model title="<b> & co""#)
    for words in ["funeral", "R0 +1.771", "16.2%", "lasts 4.676", "9,980", "&lt;b&gt; &amp; co"] {
      #expect(svg.contains(">\(words)</text>"))
    }
    #expect(svg.split(separator: "<polygon").count - 1 == 8)
    #expect(throws: Refusal.self) { try desk("ebola").export("m.csv what=model") }
  }

  // MARK: Curves and counts

  private func chart(_ desk: Desk, _ curves: String? = nil) throws -> Chart {
    RunChart(
      desk.run.read { $0.snapshot(of: []) }, comparisons: desk.run.comparisons, names: RunNames(),
      curves: try curves.map(Metric.list), isLogarithmic: false, looks: [.sick]
    ).chart
  }

  @Test func aPoolHasAnAxisOfItsOwn() throws {
    let desk = try desk("cholera")
    try desk.type("step 50")
    #expect(try chart(desk).panels.map(\.up.title) == ["People", "Water"])
    #expect(try chart(desk, "water").panels.map(\.up.title) == ["Water"])
    #expect(try desk.export("c.svg").contains(">Water</text>"))
  }

  @Test(arguments: [
    "step 0", "step 9; rewind 9", "save! a.txt; reset; load a.txt",
    "save! a.txt; play a.txt; step 20",
    "chart sick in row 1-5; chart sick", "chart carrier", "rerun; step 20",
  ])
  func anOwnStateKeepsItsHistory(commands: String) throws {
    let desk = try desk("carriers")
    try desk.type("step 20")
    let rows = try desk.export("t.csv").split(separator: "\n").map { $0.split(separator: ",") }
    #expect(rows[0].suffix(2) == ["new_cases", "carrier"])
    try desk.type(commands)
    let line = try #require(try chart(desk).series.first { $0.name == "carrier" })
    #expect(line.hue == .shade(.sick, 0))
    #expect(line.points.map(\.y) == rows.dropFirst().compactMap { $0.last.flatMap { Double($0) } })
  }

  @Test func plainCountsHaveThemToo() throws {
    let desk = try desk((Self.models["cholera"] ?? "") + "; state mild is sick")
    try desk.type("move random 5 in sick to mild")
    #expect(
      desk.status.counts.hasPrefix("Healthy 9980   Sick 20   (mild 5)   Recovered 0   Water 0 "))
  }

  @Test func noNameCanTakeAKeyOfJSON() {
    #expect(Desk().refusal(of: "state output is sick")?.contains("cannot name a state") == true)
  }

  // MARK: Pictures

  @Test(arguments: [1, 4])
  func aPictureBlendsAnOwnStatesShadeIn(side: Int) throws {
    let desk = Desk(size: 64)
    try desk.type("state mild is sick; infect all; move row 1-4 to mild")
    let window = PictureWindow(holding: desk.status.layout, at: PictureScale(side))
    var raster = Raster(width: window.width, height: window.height)
    raster.draw(
      ShadedPicture(desk.run.read { $0.picture(of: window) }), side: 1, onLight: true, markSize: 1)
    let halves = [Hue.shade(.sick, 0), .look(.sick)].flatMap {
      Array(repeating: Raster.pixel(Colour($0)), count: raster.pixels.count / 2)
    }
    #expect(raster.pixels == halves)
  }
}
