import Epidemic
import Runs
import Testing

/// Models from the textbook, with the numbers that it gives, on every engine.
struct KnownModelTests {
  private static let size = 400_000
  private static let continuous = "set time continuous\n"
  private static let random = "set durations random\n"

  private static let carriers = """
    set incubation 3; set sick-for 5; set chance 5%
    state carrier is sick: spreads x0.5, lasts 7, then recovered
    state exposed: then carrier 40% or sick

    """
  private static let ebola = """
    set chance 0.84%; set incubation 7
    state hospital is sick: spreads x1.35, lasts 4.676, then funeral 81% or recovered
    state funeral is dead: spreads x13.015, lasts 2, then dead
    state sick: lasts 5.935, then hospital 80% or funeral 16.2% or recovered

    """
  private static let cholera = """
    state sick: sheds water; pool water: spreads x0.1, lasts 30; set sick-for 5; set r0 2

    """
  private static let malaria = """
    vector mosquitoes: 2 each, bites 0.3, catches 50%, incubation 10, infects 50%, lifespan 10
    set chance 0%; set sick-for 20; set immune-for 0; set time continuous

    """

  private func play(
    _ lines: String, then steps: String = "finish", on engine: EngineKind, size: Int = size,
    first: Int = 200, seed: Int = 1
  ) throws -> Run {
    try Bench(
      "group-size \(size); set mixing well-mixed; set infection-factor 10\n" + lines
        + "\ninfect random \(first); " + steps
    ).play(on: engine, seed: seed)
  }

  private func percent(_ count: Int) -> Double { 100 * Double(count) / Double(Self.size) }

  private func expectR0(of run: Run, _ parts: [String: Double]) throws {
    let r0 = try #require(run.read { $0.r0 })
    #expect(r0.parts.filter { $0.cases > 0 }.count == parts.count)
    for (name, cases) in r0.parts { #expect(abs(cases - (parts[name] ?? 0)) < 0.001, "\(name)") }
  }

  @Test(arguments: EngineKind.allCases, ["", continuous + random])
  func carriersSpreadAtTheirOwnRate(engine: EngineKind, time: String) throws {
    let run = try play(Self.carriers + time, then: "step 40", on: engine)
    try expectR0(of: run, ["sick": 1.5, "carrier": 0.7])
    let healthy = percent(run.status.census[.healthy]) / 100
    #expect(abs(try #require(run.status.reproductionNumber) - 2.2 * healthy) < 1e-4)
    let carriers = run.read { $0.value(of: .people([.tag("carrier")])) }
    #expect((0.35...0.55).contains(Double(carriers) / Double(run.status.census[.sick])))
    try run.advance()
    #expect(abs(percent(run.status.totalCases) - 84.37) < 0.5)
  }

  @Test(arguments: EngineKind.allCases, ["", continuous])
  func theDeadSpreadEbola(engine: EngineKind, time: String) throws {
    let run = try play(Self.ebola + time, on: engine)
    try expectR0(of: run, ["sick": 0.499, "hospital": 0.424, "funeral": 1.771])
    #expect(abs(percent(run.status.totalCases) - 91.50) < 0.5)
    #expect(abs(percent(run.status.totalDead) - 74.11) < 0.5)
  }

  @Test(arguments: EngineKind.allCases, ["", continuous + random])
  func waterCarriesCholera(engine: EngineKind, time: String) throws {
    let run = try play(Self.cholera + time, on: engine)
    try expectR0(of: run, ["sick": 0.5, "water": 1.5])
    #expect(abs(percent(run.status.totalCases) - 79.68) < 0.5)
    #expect(!run.status.canChange)
  }

  @Test(arguments: EngineKind.allCases) func closingThePumpEndsIt(engine: EngineKind) throws {
    let run = try play(Self.cholera + "at 0: set chance x0 on water", on: engine)
    try expectR0(of: run, ["sick": 0.5])
    #expect((300...520).contains(run.status.totalCases))
  }

  @Test(arguments: EngineKind.allCases, [("", 3.311, 48.04), (random, 4.5, 58.33)])
  func mosquitoesKeepMalariaGoing(engine: EngineKind, known: (String, Double, Double)) throws {
    let run = try play(
      Self.malaria + known.0, then: "step 250", on: engine, size: 100_000, first: 20_000)
    try expectR0(of: run, ["mosquitoes": known.1])
    #expect(abs(Double(run.status.census[.sick]) / 1_000 - known.2) < 0.7)
  }

  @Test(arguments: EngineKind.allCases) func halfAreSickUnderSIS(engine: EngineKind) throws {
    let model = "set sick-for 5; set immune-for 0; set r0 2\n" + Self.continuous + Self.random
    let run = try play(model, then: "step 70", on: engine, first: 20_000)
    #expect(abs(percent(run.status.census[.sick]) - 50) < 0.4)
  }

  /// Half of everyone recovers in each step, so a count that was a little early would show it.
  @Test(arguments: EngineKind.allCases) func aFixedStayIsCountedToItsEnd(engine: EngineKind) throws
  {
    let model = "set sick-for 1; set immune-for 0; set r0 2\n" + Self.continuous
    let run = try play(model, then: "step 20", on: engine, first: 20_000)
    #expect(abs(percent(run.status.census[.sick]) - 50) < 0.5)
  }

  /// The vaccine leaves 0.2 of the chance and the variant overcomes half of the rest, so R is 2.
  @Test(arguments: EngineKind.allCases) func anEscapeAddsToWhatAStateCatches(engine: EngineKind)
    throws
  {
    let model = """
      set sick-for 5; set chance 6.6667%; set escape 50% for original
      state vaccinated: catches x0.2; vaccinate random 399800
      """
    let run = try play(model, then: "", on: engine)
    #expect(abs(try #require(run.status.reproductionNumber) - 2) < 0.01)
    try run.advance()
    #expect(abs(percent(run.status.totalCases) - 79.68) < 0.5)
  }

  @Test func theDeadNeedSomewhereToGoIfTheirStayEnds() throws {
    let error = #expect(throws: (any Error).self) {
      try play("state dead: spreads x2, lasts 2", then: "step", on: .counts)
    }
    #expect(error.map { "\($0)" }?.contains("nowhere to go") == true)
  }

  /// A state that ends in two ways lasts 1 / (0.2 + 0.05) steps, so R0 is 2.
  @Test(arguments: EngineKind.allCases) func aWayOutInEveryStep(engine: EngineKind) throws {
    let model = "set chance 5%; state sick: each 20% to recovered, each 5% to dead\n"
    for time in ["", Self.continuous] {
      let run = try play(model + time, on: engine)
      try expectR0(of: run, ["sick": 2])
      #expect(abs(percent(run.status.totalCases) - 79.68) < 0.5)
      #expect(abs(percent(run.status.totalDead) - 79.68 / 5) < 0.3)
    }
  }

  /// R0 is 0.5 / (0.2 + 0.02). Half of newborns are vaccinated, so 0.5 − 1 / R0 of them catch it.
  @Test(arguments: EngineKind.allCases) func birthsKeepItEndemic(engine: EngineKind) throws {
    let model =
      "set chance 5%; set sick-for 5; set lifespan 50; births vaccinated 20% or healthy\n"
      + Self.continuous + Self.random
    let run = try play(model, then: "step 400", on: engine, size: 100_000, first: 5_000)
    try expectR0(of: run, ["sick": 0.5 / 0.22])
    #expect(abs(Double(run.status.census[.healthy]) / 100_000 - 0.44) < 0.015)
    #expect(abs(Double(run.status.census[.vaccinated]) / 100_000 - 0.2) < 0.01)
  }

  /// Everyone is vaccinated or frail, so R is 2 and 79.68% catch it.
  @Test(
    arguments: EngineKind.allCases,
    [
      "set chance 8%; state vaccinated: catches x0.5\nvaccinate random 399800",
      "set chance 2%; state frail is healthy: catches x2\nmove random 399800 to frail",
    ])
  func anotherStateCanCatchIt(engine: EngineKind, model: String) throws {
    let run = try play("set sick-for 5; " + model, then: "", on: engine)
    #expect(abs(try #require(run.status.reproductionNumber) - 2) < 0.01)
    try run.advance()
    #expect(abs(percent(run.status.totalCases) - 79.68) < 0.5)
  }

  /// The textbook's equations, by Runge and Kutta in steps of 1/200: the healthy and the sick at each step.
  private func solve(r0: Double, incubation: Double, steps: Int) -> [SIMD3<Double>] {
    func slope(_ y: SIMD3<Double>) -> SIMD3<Double> {
      let (caught, ended) = (r0 / 5 * y.x * y.z, y.z / 5)
      let onsets = incubation > 0 ? y.y / incubation : caught
      return SIMD3(-caught, caught - onsets, onsets - ended)
    }
    var y = SIMD3(0.999, 0, 0.001)
    return (0..<steps).map { _ in
      for _ in 0..<200 {
        let one = slope(y)
        let two = slope(y + one / 400)
        let three = slope(y + two / 400)
        let sum: SIMD3<Double> = one + 2 * (two + three) + slope(y + three / 200)
        y += sum / 1_200
      }
      return y
    }
  }

  @Test(arguments: EngineKind.allCases, [(2, 0, 60), (20, 0, 8), (6, 2, 30)])
  func continuousTimeFollowsTheEquations(engine: EngineKind, model: (Int, Int, Int)) throws {
    let (r0, incubation, steps) = model
    let lines =
      "set sick-for 5; set incubation \(incubation); set r0 \(r0)\n" + Self.continuous + Self.random
    let run = try play(lines, then: "step \(steps)", on: engine, size: 1_000_000, first: 1_000)
    let expected = solve(r0: Double(r0), incubation: Double(incubation), steps: steps)
    let errors = zip(run.read(\.curve).dropFirst(), expected).flatMap { sample, y in
      [Double(sample.census[.healthy]) / 1e6 - y.x, Double(sample.census[.sick]) / 1e6 - y.z].map(
        abs)
    }
    #expect(errors.count == 2 * steps)
    #expect(errors.max() ?? 1 < (engine.rawValue == "equations" ? 0.001 : 0.02))
  }

  @Test(arguments: [(EngineKind.counts, 2, 3_000), (.counts, 5, 3_000), (.people, 2, 800)])
  func oneCaseStartsAnOutbreakWithTheBooksChance(engine: EngineKind, r0: Int, runs: Int) throws {
    let bench = try Bench(
      "group-size 4000; set mixing well-mixed; set infection-factor 10; set sick-for 5; set r0 \(r0)\n"
        + Self.continuous + Self.random + "infect random 1; finish until total_cases > 25")
    let outbreaks = try (1...runs).count {
      try bench.play(on: engine, seed: $0).status.totalCases > 25
    }
    let expected = 1 - 1 / Double(r0)
    let error = (expected * (1 - expected) / Double(runs)).squareRoot()
    #expect(abs(Double(outbreaks) / Double(runs) - expected) < 3 * error)
  }
}
