import Commands
import Scenarios

/// The one scenario of a sweep, or the several that it compares. A `${}` need not be in all of them.
struct SweepScenarios: Sendable {
  let experiments: [Experiment]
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

  func experiment(for combination: Int) -> Experiment {
    experiments[combinations.scenario(of: combination)]
  }

  func script(for combination: Int) throws(Refusal) -> Script {
    let experiment: Experiment = experiment(for: combination)
    let values: [(String, String)] = zip(combinations.names, combinations.values(of: combination))
      .filter { experiment.names.contains($0.0) }
    return try experiment.script(for: values.map(\.1))
  }

  /// About each `--vary` that does not mean the same in every scenario.
  var remarks: [String] {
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
