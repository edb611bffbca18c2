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

  let experiment: Experiment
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
