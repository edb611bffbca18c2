import Commands
import Epidemic
import Runs
import Scenarios
import Sweep

/// A scenario and how its outbreak is reported, with some of their values unknown.
struct FitModel: Sendable {
  /// The model with a value for each unknown.
  struct Instance: Sendable {
    let script: Script
    let reporting: Reporting
  }

  private(set) var experiment: Experiment
  private let names: [String]
  /// For each name, the flag that it stands in for, unless it is the scenario's.
  private let options: [Reporting.Name?]

  init(_ flags: Options, varying names: [String], scenarios: ScenarioStore, fallbackSeed: UInt64)
    throws
  {
    let own: [String] = try scenarios.scenario(named: flags.scenario.name).variables
    self.names = names
    options = names.map { (name: String) -> Reporting.Name? in
      Reporting.Name(rawValue: name).flatMap { $0.canBeFitted && !own.contains(name) ? $0 : nil }
    }
    for case let option? in options where flags.fit.reporting.given.contains(option) {
      throw Refusal(
        "--\(option.rawValue) overrides every value of --vary \(option.rawValue). Leave one of them out."
      )
    }
    experiment = try Experiment(
      flags, varying: zip(names, options).filter { $1 == nil }.map(\.0), scenarios: scenarios,
      fallbackSeed: fallbackSeed)
  }

  /// Plays what must be played before the fit can begin.
  mutating func prepare(as probe: ScenarioProbe, runner: ScriptRunner) throws {
    let values = zip(options, probe.possibleValues).filter { $0.0 == nil }.map(\.1)
    try experiment.checkPlans(with: values, on: probe.engine, runner: runner)
    // The data say how many steps there are, so the last matter only to the lines that follow them.
    let script = try experiment.script(for: values)
    guard let last = script.lastSteps, last < script.withoutLastSteps.lines.count - 1 else {
      return
    }
    try experiment.settleEnd(with: values, on: probe.engine, runner: runner)
  }

  /// The script's last steps are left out, since the data say how many there are.
  func instance(for values: [String], on engine: EngineKind) throws(Refusal) -> Instance {
    var (reporting, rest): (Reporting, [String]) = (experiment.flags.fit.reporting, [])
    for (option, value) in zip(options, values) {
      guard let option else {
        rest.append(value)
        continue
      }
      do { try reporting.set(option, to: value) } catch {
        throw Refusal("--vary \(option.rawValue) cannot be \(value.quoted). \(error)")
      }
    }
    return Instance(
      script: try experiment.script(for: rest).withoutLastSteps.running(on: engine),
      reporting: reporting)
  }
}
