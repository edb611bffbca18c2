import Commands
import Epidemic
import Scenarios

/// A scenario, its flags and the names to vary: all that decides a run, but for the values and the
/// run's number. A name is a `${}` of the scenario, or else a setting or `group-size`.
package struct Experiment: Sendable {
  package let scenario: Scenario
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
        throw Self.beaten(name, by: "--" + given)
      }
      if let other: String = varied.first(where: { Options.clash($0.flag, flag) })?.name {
        throw Refusal("--vary \(other) and --vary \(name) are one setting. Leave one of them out.")
      }
      varied.append((name, flag))
    }
  }

  /// Takes a value for each name.
  package func script(for values: [String]) throws(Refusal) -> Script {
    var flags: Options = flags
    for (name, value) in zip(names, values) {
      guard !scenario.variables.contains(name) else {
        flags.scenario.values[name] = value
        continue
      }
      do { try flags.vary(name, to: value) } catch {
        throw Refusal("--vary \(name) cannot be \(value.quoted). \(error)")
      }
    }
    return try scenario.script(values: flags.scenario.values, flags: flags)
  }

  /// Refuses a flag that would make a varied `${}` useless.
  package func checkValuesCount(in script: Script) throws(Refusal) {
    for name in names {
      if let flag: String = script.beatenValues[name] { throw Self.beaten(name, by: flag) }
    }
  }

  private static func beaten(_ name: String, by flag: String) -> Refusal {
    Refusal("\(flag) overrides every value of --vary \(name). Leave one of them out.")
  }

  private func unknown(_ name: String) -> Refusal {
    let advice: String = Spelling.advice(
      for: name, among: scenario.variables + Options.variableFlags,
      otherwise: "Mark a value with ${name=default}, or see --help for the settings.")
    return Refusal("\(name.quoted) is neither a setting nor a value in \(scenario.name). \(advice)")
  }
}
