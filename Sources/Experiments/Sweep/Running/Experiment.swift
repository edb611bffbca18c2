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

  package init(
    _ flags: Options, varying names: [String], scenarios: ScenarioStore, fallbackSeed: UInt64
  ) throws {
    try self.init(
      try scenarios.scenario(named: flags.scenario.name), flags: flags, varying: names,
      fallbackSeed: fallbackSeed)
  }

  init(_ scenario: Scenario, flags: Options, varying names: [String], fallbackSeed: UInt64) throws {
    self.scenario = scenario
    (self.flags, self.names, self.fallbackSeed) = (flags, names, fallbackSeed)
    var varied: [(name: String, flag: String)] = []
    for name in names where !scenario.variables.contains(name) {
      guard let flag: String = Options.variableFlag(named: name) else { throw unknown(name) }
      if let given: String = flags.flag(clashingWith: flag) {
        throw Refusal("--\(given) overrides every value of --vary \(name). Leave one of them out.")
      }
      if let other: String = varied.first(where: { Options.clash($0.flag, flag) })?.name {
        throw Refusal("--vary \(other) and --vary \(name) are one setting. Leave one of them out.")
      }
      varied.append((name, flag))
    }
  }

  /// Takes a value for each name.
  package func script(for values: [String]) throws(Refusal) -> Script {
    let flags = try flags(for: values)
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
    var flags: Options = flags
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
    let advice: String = Spelling.advice(
      for: name, among: scenario.variables + Options.variableFlags,
      otherwise: "Mark a value with ${name=default}, or see --help for the settings.")
    return Refusal("\(name.quoted) is neither a setting nor a value in \(scenario.name). \(advice)")
  }
}
