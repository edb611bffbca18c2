import Commands
import Epidemic
import Runs
import Scenarios

/// A scenario, its flags and the names to vary: all that decides a run, but for the values and the
/// run's number. A name is a `${}` of the scenario, or else a setting or `group-size`.
package struct Experiment: Sendable {
  package private(set) var scenario: Scenario
  package let flags: Options
  /// `nil` stands for a name that is not meant for this scenario.
  let names: [String?]
  /// Read once, if only settings are varied.
  private let draft: Scenario.Draft?

  package init(_ scenario: Scenario, flags: Options, varying names: [String?]) throws {
    self.scenario = scenario
    self.flags = flags
    self.names = names
    let variesText = scenario.variables.contains { names.contains($0) }
    draft = variesText ? nil : try? scenario.draft(values: flags.scenario.values)
    var varied: [(name: String, flag: String)] = []
    for case let name? in names where !scenario.variables.contains(name) {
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
  package func checkPlans(with values: [String], on engine: EngineKind?, at bench: Workbench) throws
  {
    let flags = try flags(for: values)
    let script = try script(for: values).running(on: engine ?? .people)
    let hasCondition = script.lines.contains {
      if case .plan(let plan) = $0.command.event { plan.trigger.condition != nil } else { false }
    }
    guard hasCondition, !flags.settings.isEmpty || !flags.scenario.values.isEmpty else { return }
    let run = try bench.runner.play(
      script.withoutLastSteps, seed: script.seed ?? bench.fallbackSeed)
    try Overrides(script: script, flags: flags, firstRule: run.status.startingRule)
      .check(given: Array(flags.scenario.values.keys))
  }

  private func flags(for values: [String]) throws(Refusal) -> Options {
    var flags = flags
    for case (let name?, let value) in zip(names, values) {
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
