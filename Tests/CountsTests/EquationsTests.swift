import Commands
import Epidemic
import Runs
import Testing

@testable import Exports

/// The `equations` engine, against equations that are written out here and solved in small steps.
struct EquationsTests {
  /// `slope` is given the shares of the group now, and those of so many steps ago.
  struct Model: CustomTestStringConvertible, Sendable {
    let testDescription: String
    var first: Int = 1
    let steps: Int
    /// What the first shares are called.
    let counts: [String]
    let slope:
      @Sendable (_ y: SIMD8<Double>, _ time: Double, _ ago: (Double) -> SIMD8<Double>) -> [Double]

    init(
      _ lines: String, first: Int = 1, steps: Int, counts: [String] = ["healthy", "sick"],
      slope: @escaping @Sendable (SIMD8<Double>, Double, (Double) -> SIMD8<Double>) -> [Double]
    ) {
      testDescription = lines
      self.first = first
      self.steps = steps
      self.counts = counts
      self.slope = slope
    }

    /// By the midpoint method. Before the start everyone is healthy.
    var solution: [SIMD8<Double>] {
      let parts = 500
      let start = SIMD8(1 - Double(first) / 1e6, Double(first) / 1e6, 0, 0, 0, 0, 0, 0)
      var path = [start]
      for part in 0..<steps * parts {
        func change(at y: SIMD8<Double>) -> SIMD8<Double> {
          let slopes = slope(y, (Double(part) + 0.5) / Double(parts)) { steps in
            let then = part - Int(steps * Double(parts))
            return then < 0 ? SIMD8(1, 0, 0, 0, 0, 0, 0, 0) : (path[then] + path[then + 1]) / 2
          }
          return SIMD8(slopes + repeatElement(0, count: 8 - slopes.count)) / Double(parts)
        }
        path.append(path[part] + change(at: path[part] + change(at: path[part]) / 2))
      }
      return stride(from: 0, to: path.count, by: parts).map { path[$0] }
    }
  }

  private static let random = "set durations random; set sick-for 5; "
  static let models: [Model] = [
    Model(random + "set r0 2", steps: 100) { y, _, _ in
      [-0.4 * y[0] * y[1], 0.4 * y[0] * y[1] - y[1] / 5]
    },
    Model(random + "set r0 20", steps: 15) { y, _, _ in
      [-4 * y[0] * y[1], 4 * y[0] * y[1] - y[1] / 5]
    },
    Model(random + "set incubation 2; set r0 20", steps: 30) { y, _, _ in
      [-4 * y[0] * y[1], y[2] / 2 - y[1] / 5, 4 * y[0] * y[1] - y[2] / 2]
    },
    // A wait for symptoms that never matters takes it through ticks.
    Model(random + "set symptoms-after 1; set r0 20", steps: 15) { y, _, _ in
      [-4 * y[0] * y[1], 4 * y[0] * y[1] - y[1] / 5]
    },
    Model(
      random + "set chance 6%; set lifespan 50; set immune-for 30; set seasons 40%; set year 40",
      steps: 150
    ) { y, time, _ in
      let caught = 0.6 * (1 + 0.4 * PortableMath.cos(turns: time / 40)) * y[0] * y[1]
      return [(1 - y[0]) / 50 + (1 - y[0] - y[1]) / 30 - caught, caught - y[1] / 5 - y[1] / 50]
    },
    Model(
      random + "set chance 9%; set isolate 20%; set silent 25%", first: 1_000, steps: 60,
      counts: ["healthy", "sick", "isolated"]
    ) { y, time, _ in
      // The last is the silent who caught it, and a quarter of the first cases are silent too.
      let caught = 0.9 * y[0] * (y[1] - y[2])
      let silent = y[3] + 0.00025 * PortableMath.exp(-time / 5)
      return [
        -caught, caught - y[1] / 5, 0.2 * (y[1] - y[2] - silent) - y[2] / 5, caught / 4 - y[3] / 5,
      ]
    },
    Model(
      random + "set chance 5%; state sick: sheds water; pool water: spreads x0.1, lasts 10",
      steps: 110
    ) { y, _, _ in
      let caught = 0.5 * y[0] * (y[1] + 0.1 * y[2])
      return [-caught, caught - y[1] / 5, y[1] - y[2] / 10]
    },
    Model(
      "set durations random; set chance 0%; set sick-for 20; set immune-for 0\n"
        + "vector flies: 2 each, bites 0.3, catches 50%, incubation 10, infects 50%, lifespan 10",
      first: 1_000, steps: 200, counts: ["healthy", "sick", "flies"]
    ) { y, _, _ in
      let caught = 0.15 * y[0] * y[2] - y[1] / 20
      return [-caught, caught, (y[3] - y[2]) / 10, 0.15 * y[1] * (2 - y[2] - y[3]) - y[3] / 5]
    },
    // With a fixed stay, the sick are those who were healthy five steps ago and are not now.
    Model("set sick-for 5; set r0 3", steps: 50, counts: ["healthy"]) { y, _, ago in
      [-0.6 * y[0] * (ago(5)[0] - y[0])]
    },
    Model("set sick-for 5; set r0 20", steps: 10, counts: ["healthy"]) { y, _, ago in
      [-4 * y[0] * (ago(5)[0] - y[0])]
    },
  ]

  private func play(_ lines: String, size: Int = 1_000_000) throws -> Run {
    let opening = "group-size \(size); set mixing well-mixed; set infection-factor 10\n"
    return try Bench(opening + lines, flags: "--engine equations").play(on: .equations)
  }

  private func number(_ count: String, in run: Run) throws -> Double {
    try run.read { $0.number(of: try Metric(parsing: count)) }
  }

  @Test(arguments: models) func isWithinAThousandthOfTheGroupAtEveryStep(model: Model) throws {
    let run = try play("\(model.testDescription)\ninfect random \(model.first)")
    var worst = 0.0
    for (step, shares) in model.solution.enumerated() {
      try run.advance(to: step)
      for (index, count) in model.counts.enumerated() {
        worst = max(worst, abs(try number(count, in: run) / 1e6 - shares[index]))
      }
    }
    #expect(worst < 0.001)
    #expect(try number("healthy", in: run) < 900_000)
  }

  /// Each has no timers, and is solved again in ticks.
  @Test(arguments: [
    "subgroups a=10% b=90%; set away 5%; set chance x2 for a; infect random 100 in a",
    "tag old random 30%; set susceptibility x2 for old; set fatality 5%; infect random 100",
    "set escape 40% for new; infect random 100; at 25: infect random 10 as new",
    "set lifespan 40; births vaccinated 20% or healthy; set protected-for 30; infect random 100",
    "state bed is sick: spreads x0.5, lasts 3; state sick: each 10% to bed; infect random 100",
    "infect random 100; when sick > 5%: set chance x0.5; every 7: vaccinate random 2.5%",
  ])
  func bothSolversAgree(lines: String) throws {
    let runs = try ["", "set symptoms-after 1; "].map {
      try play(Self.random + "set chance 6%; \($0)\(lines); step 60")
    }
    for (one, two) in zip(runs[0].read(\.curve), runs[1].read(\.curve)) {
      for metric in Metric.all where [.level, .total, .new].contains(metric.kind) {
        let gap = (metric.value(in: one) ?? 0) - (metric.value(in: two) ?? .infinity)
        #expect(abs(gap) < 1_000, "\(metric.name) at step \(one.step)")
      }
    }
    #expect(runs[0].status.totalCases > 100_000)
  }

  @Test func timeIsContinuousWhateverIsSet() throws {
    let rest = Self.random + "set mixing well-mixed; set r0 2; infect random 1; finish"
    let samples = try ["set time continuous; ", "", "status; set defaults; set time steps; "].map {
      try play($0 + rest, size: 1_000).status.sample
    }
    #expect(samples[0] == samples[1] && samples[0] == samples[2])
  }

  @Test func countsEditsAndConditionsHaveDecimals() throws {
    let run = try play(
      "set durations random; set sick-for 1; set chance 0%; vaccinate random 25%; infect random 1\n"
        + "finish until sick < 1%", size: 10)
    #expect(try number("vaccinated", in: run) == 2.5)
    #expect(try run.step == 3 && number("sick", in: run).text == "0.05")
  }

  @Test(arguments: [
    "set r0 2", "set r0 0.5; set immune-for 0", "set sick-for forever; set chance 5%",
  ])
  func finishEndsWhenTooLittleIsLeft(lines: String) throws {
    let run = try play(Self.random + lines + "; infect random 1; finish", size: 1_000)
    #expect(!run.status.canChange && run.step < 250)
    #expect(try min(number("sick", in: run), number("healthy", in: run)).text == "0")
  }

  @Test(arguments: [
    "at 5: set chance x0; at 200: set chance x1; step 400", "set lifespan 5000; step 9000",
  ])
  func aPartOfACaseCanGrowAgain(lines: String) throws {
    let run = try play(Self.random + "set r0 3; infect random 1; " + lines, size: 1_000)
    let sick = run.read(\.curve).compactMap(Metric.state(.sick).value)
    #expect(sick.drop { $0 > 1e-6 }.contains { $0 > 10 })
  }

  @Test func aRefusalNamesIt() {
    let refusal = #expect(throws: Refusal.self) { try play("infect center") }
    #expect(refusal?.description.contains("equations cannot run this") == true)
  }

  @Test func theTextbooksCurveIsTheSameSolution() throws {
    let lines =
      Self.random
      + "state bed is sick: sheds water; state sick: then bed; pool water: spreads x0.1, lasts 9\n"
      + "set r0 3; move random 40 to bed"
    let (solved, water) = (try play(lines + "; step 30"), try Metric(parsing: "water"))
    let run = try Bench("group-size 1M; set mixing well-mixed; set infection-factor 10\n" + lines)
      .play()
    let snapshot = run.read { $0.snapshot(of: []) }
    let levels = [Overlays.Solution.textbook, .mean].map {
      TextbookEquations(
        .init($0, for: snapshot, from: snapshot.curve[0], counting: [water], horizon: 30)
      )
      .areas[water]?[30].y ?? 0
    }
    let expected = try number("water", in: solved)
    #expect(abs(levels[0] / expected - 1) < 1e-6 && (0.1..<0.9).contains(levels[1] / expected))
  }
}
