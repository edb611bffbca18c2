import Commands
import Scenarios

/// The one scenario of a sweep, or the several that it compares. A `${}` need not be in all of them.
struct SweepScenarios: Sendable {
  private(set) var experiments: [Experiment]
  private let combinations: Combinations

  init(_ flags: Options, combinations: Combinations, store: ScenarioStore, fallbackSeed: UInt64)
    throws
  {
    self.combinations = combinations
    let files: [String] = combinations.isComparison ? flags.scenarioNames : [flags.scenario.name]
    let scenarios: [Scenario] = try files.map { try store.scenario(named: $0) }
    let anywhere: Set<String> = Set(scenarios.flatMap(\.variables))
    experiments = try scenarios.map { (scenario: Scenario) -> Experiment in
      // A name that none of them has is passed on, to be refused.
      func isForIt(_ name: String) -> Bool {
        scenario.variables.contains(name) || !anywhere.contains(name)
      }
      var own: Options = flags
      own.scenario.values = flags.scenario.values.filter { isForIt($0.key) }
      let names: [String] = combinations.variedNames.filter {
        isForIt($0) || Options.variableFlag(named: $0) != nil
      }
      return try Experiment(scenario, flags: own, varying: names, fallbackSeed: fallbackSeed)
    }
  }

  var names: [String] { experiments.map(\.scenario.name) }

  func script(for combination: Int) throws(Refusal) -> Script {
    try experiments[combinations.scenario(of: combination)].script(for: values(of: combination))
  }

  /// Plays what must be played before the sweep can be checked and begin.
  mutating func prepare(with runner: ScriptRunner) throws {
    let each = combinations.count / experiments.count
    for index in experiments.indices {
      let engine = experiments[index].flags.engine
      let ends = [index * each, (index + 1) * each - 1].map(values)
      for values in ends {
        try experiments[index].checkPlans(with: values, on: engine, runner: runner)
      }
      try experiments[index].settleEnd(with: ends[0], on: engine, runner: runner)
    }
  }

  /// Those that its scenario takes.
  private func values(of combination: Int) -> [String] {
    let names = experiments[combinations.scenario(of: combination)].names
    return zip(combinations.names, combinations.values(of: combination))
      .filter { names.contains($0.0) }.map(\.1)
  }

  var remarks: [String] {
    experiments.filter(\.scenario.runsToTheEnd).map {
      "The last step of \($0.scenario.name) is the end of its own outbreak, so every run goes to its end."
    } + remarksOnValues
  }

  /// About each `--vary` that does not mean the same in every scenario.
  private var remarksOnValues: [String] {
    combinations.variedNames.compactMap { (name: String) -> String? in
      let without: [Experiment] = experiments.filter { !$0.scenario.variables.contains(name) }
      guard let first: Experiment = without.first, without.count < experiments.count else {
        return nil
      }
      let list: String = without.map(\.scenario.name).listed(joinedBy: "or")
      return "There is no ${\(name)} in \(list), so there --vary \(name) "
        + (first.names.contains(name) ? "changes the setting." : "changes nothing.")
    }
  }
}
