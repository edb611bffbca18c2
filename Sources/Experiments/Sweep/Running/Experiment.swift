import Commands
import Epidemic
import Runs
import Scenarios
import Scripting

/// A scenario, its flags and the names to vary: all that decides a run, but for the values and the
/// run's number. A name is a `${}` of the scenario, or else a setting or `group-size`.
package struct Experiment: Sendable {
  package private(set) var scenario: Scenario
  package let flags: Options
  package let names: [String]
  /// For a scenario that has no seed.
  package let fallbackSeed: UInt64
  /// Read once, if only settings are varied.
  private let draft: Scenario.Draft?

  package init(_ scenario: Scenario, flags: Options, varying names: [String], fallbackSeed: UInt64)
    throws
  {
    self.scenario = scenario
    self.flags = flags
    self.names = names
    self.fallbackSeed = fallbackSeed
    let variesText = names.contains(where: scenario.variables.contains)
    draft = variesText ? nil : try? scenario.draft(values: flags.scenario.values)
    var varied: [(name: String, flag: String)] = []
    for name in names where !scenario.variables.contains(name) {
      guard let flag = Options.variableFlag(named: name) else { throw unknown(name) }
      if let given = flags.flag(clashingWith: flag) {
        throw Refusal("--\(given) overrides every value of --vary \(name). Leave one of them out.")
      }
      if let other = varied.first(where: { Options.clash($0.flag, flag) })?.name {
        throw Refusal("--vary \(other) and --vary \(name) are one setting. Leave one of them out.")
      }
      varied.append((name, flag))
    }
  }

  /// Takes a value for each name.
  package func script(for values: [String]) throws(Refusal) -> Script {
    let flags = try flags(for: values)
    if let draft { return try scenario.script(from: draft, flags: flags) }
    return try scenario.script(values: flags.scenario.values, flags: flags)
  }

  /// Finds out whether its last `step N` stands for `finish`. `values` serve where it has no default.
  package mutating func settleEnd(
    with values: [String], on engine: EngineKind?, runner: ScriptRunner
  ) throws {
    var flags = self.flags
    flags.scenario.values = try self.flags(for: values).scenario.values
    flags.engine = engine
    try scenario.settleEnd(
      flags: flags, files: runner.files, lanes: runner.lanes, monitor: runner.monitor)
  }

  /// Refuses a plan whose condition holds from the start, and so overrides what was given. Only a run
  /// can show that.
  package func checkPlans(with values: [String], on engine: EngineKind?, runner: ScriptRunner)
    throws
  {
    let flags = try flags(for: values)
    let script = try script(for: values).running(on: engine ?? .people)
    let hasCondition = script.lines.contains {
      if case .plan(let plan) = $0.command.event { plan.trigger.condition != nil } else { false }
    }
    guard hasCondition, !flags.settings.isEmpty || !flags.scenario.values.isEmpty else { return }
    let run = try runner.play(script.withoutLastSteps, seed: script.seed ?? fallbackSeed)
    try Overrides(script: script, flags: flags, firstRule: run.status.startingRule)
      .check(given: Array(flags.scenario.values.keys))
  }

  private func flags(for values: [String]) throws(Refusal) -> Options {
    var flags = flags
    for (name, value) in zip(names, values) {
      guard !scenario.variables.contains(name) else {
        flags.scenario.values[name] = value
        flags.sweep.varied.append(name)
        continue
      }
      do { try flags.vary(name, to: value) } catch {
        throw Refusal("--vary \(name) cannot be \(value.quoted). \(error)")
      }
    }
    return flags
  }

  private func unknown(_ name: String) -> Refusal {
    let advice = Spelling.advice(
      for: name, among: scenario.variables + Options.variableFlags,
      otherwise: "Mark a value with ${name=default}, or see --help for the settings.")
    return Refusal("\(name.quoted) is neither a setting nor a value in \(scenario.name). \(advice)")
  }
}

/// The one scenario of a sweep, or the several that it compares. A `${}` need not be in all of them.
struct SweepScenarios: Sendable {
  private(set) var experiments: [Experiment]
  private let combinations: Combinations

  init(_ flags: Options, combinations: Combinations, store: ScenarioStore, fallbackSeed: UInt64)
    throws
  {
    self.combinations = combinations
    let files = combinations.isComparison ? flags.scenarioNames : [flags.scenario.name]
    let scenarios = try files.map { try store.scenario(named: $0) }
    let anywhere = Set(scenarios.flatMap(\.variables))
    experiments = try scenarios.map { scenario in
      // A name that none of them has is passed on, to be refused.
      func isForIt(_ name: String) -> Bool {
        scenario.variables.contains(name) || !anywhere.contains(name)
      }
      var own = flags
      own.scenario.values = flags.scenario.values.filter { isForIt($0.key) }
      let names = combinations.variedNames.filter {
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
      let without = experiments.filter { !$0.scenario.variables.contains(name) }
      guard let first = without.first, without.count < experiments.count else { return nil }
      let list = without.map(\.scenario.name).listed(joinedBy: "or")
      return "There is no ${\(name)} in \(list), so there --vary \(name) "
        + (first.names.contains(name) ? "changes the setting." : "changes nothing.")
    }
  }
}
