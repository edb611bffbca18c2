import Commands
import Epidemic

/// Finds the places where a scenario and the flags it was given undo each other.
struct OverrideWarnings {
  let script: Script
  let flags: Options

  /// A warning for each flag that a later line overrides.
  var warnings: [String] {
    var unwarned = flags.settings
    var hasPeriod = flags.period != nil
    return script.lines.flatMap { line -> [String] in
      var overridden: [String] = []
      for change in line.command.ruleChanges {
        let beaten = unwarned.filter { change.overrides($0) && change != $0 }
        unwarned.removeAll(where: beaten.contains)
        overridden += beaten.map { flag in
          let value = flag.text.split(separator: " ").joined(separator: "=")
          return "--\(flag.text)." + (script.variables.contains(flag.name) ? " Try \(value)." : "")
        }
      }
      if hasPeriod, case .setPeriod(let period) = line.command, period != flags.period {
        hasPeriod = false
        overridden.append("--period.")
      }
      return overridden.map { "\(script.name):\(line.number): This line overrides \($0)" }
    } + seedWarnings
  }

  /// A warning for each given value whose setting is overridden before a step has been taken with it.
  func warnings(about given: [String]) -> [String] {
    var waiting: [(value: String, change: RuleChange)] = []
    var found: [String] = []
    for line in script.openingSettings + script.lines where !given.isEmpty {
      if line.command.takesSteps { waiting = [] }
      for change in line.command.ruleChanges where line.command.actsAtOnce {
        for (value, _) in waiting.filter({ change.overrides($0.change) && !$0.change.isShorthand })
        where !line.variables.contains(value) {
          found.append(
            "\(script.name):\(line.number): This line overrides the value \(value.quoted) before it acts."
          )
          waiting.removeAll { $0.value == value }
        }
        waiting += line.variables.filter(given.contains).map { ($0, change) }
      }
    }
    return found
  }

  /// About the first line that takes a seed of its own, and so ignores the one given.
  private var seedWarnings: [String] {
    guard flags.isSweep || flags.seed != nil else { return [] }
    let fixed = script.lines.first { line in
      guard case .run(let command) = line.command, let seed = command.seed else { return false }
      return seed != script.ownSeed && (flags.isSweep || seed != flags.seed)
    }
    guard let fixed else { return [] }
    let effect = flags.isSweep ? "is the same in every run" : "overrides --seed"
    return [
      "\(script.name):\(fixed.number): This line's seed \(effect). "
        + "Use the seed of the opening 'seed' line here, and it will follow the run's."
    ]
  }

  /// The flag that beats an opening line, by the name of what that line sets.
  func flag(beating name: String) -> String? {
    let flag: String? =
      switch name {
      case ScenarioHeader.Name.seed.rawValue: flags.seed.map { _ in name }
      case "period": flags.period.map { _ in name }
      case "subgroups": flags.subgroups.map { _ in name }
      default:
        flags.flag(clashingWith: name)
          ?? flags.settings.first {
            $0.parts.contains { Options.clash($0.name, name) && $0 != .r0(nil) }
          }?.name
      }
    return flag.map { "--" + $0 }
  }
}

extension Command {
  var takesSteps: Bool {
    switch self {
    case .run(.step(let count)): count > 0
    case .run(.finish), .run(.finishOnce), .run(.goTo), .wait: true
    default: false
    }
  }

  fileprivate var actsAtOnce: Bool {
    if case .run(.by(let entry)) = self { entry.step == 0 } else { true }
  }

  /// A plan's counts only if it fires at step 0.
  var ruleChanges: [RuleChange] {
    switch self {
    case .run(.plan(let plan)):
      if case .set(let change) = plan.action, plan.isDueAtStart { [change] } else { [] }
    case .run(.set(let change)): [change]
    case .run(.by(let entry)): if case .set(let change) = entry.event { [change] } else { [] }
    case .run(.rerun(let rerun)): rerun.settings
    default: []
    }
  }
}
