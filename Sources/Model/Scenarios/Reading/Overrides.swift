import Commands
import Epidemic
import Runs

/// Finds the lines of a scenario that undo what the user gave it: a flag, a `${}` value or a seed.
///
/// What is undone before it can act is refused. What acts for a while gets a warning.
package struct Overrides {
  /// The opening lines that are no settings.
  private static let headers: [String] = ScenarioHeader.allCases.map(\.rawValue) + ["subgroups"]

  private let script: Script
  private let flags: Options
  /// The rule of a run's first step, if one was taken. It shows which conditions held from the start.
  private let firstRule: Rule?

  package init(script: Script, flags: Options, firstRule: Rule? = nil) {
    self.script = script
    self.flags = flags
    self.firstRule = firstRule
  }

  /// `given` names the values that the user has chosen.
  package func check(given: [String]) throws(Refusal) {
    for line in script.opening {
      guard let flag = flag(beating: line.setting),
        let name = line.values.first(where: given.contains)
      else { continue }
      throw Refusal("\(flag) overrides \(source(of: name)). Leave one of them out.")
    }
    for setting in flags.settings {
      // A line that gives a flag's own value takes nothing from it, unless other values are to follow.
      let isVaried = flags.sweep.varied.contains(setting.name)
      guard let line = line(overriding: [setting], among: script.lines[...], evenIfAlike: isVaried)
      else { continue }
      let value = setting.text.split(separator: " ").joined(separator: "=")
      throw refusal(
        at: line, of: isVaried ? "every value of --vary \(setting.name)" : "--\(setting.text)",
        advice: script.variables.contains(setting.name)
          ? "Use \(value) in place of the flag."
          : "Take the line out, or move it above the first edit.")
    }
    for name in given.sorted() { try check(value: name) }
    try checkSeed()
  }

  /// For each flag that acts until a line overrides it, or that a line overrides in part.
  var warnings: [String] {
    var unwarned = flags.settings.filter { !flags.sweep.varied.contains($0.name) }
    var hasPeriod = flags.period != nil
    var hasSeed = flags.seed != nil && !flags.isSweep
    return script.lines.flatMap { line -> [String] in
      var overridden: [String] = []
      for change in line.command.ruleChanges {
        let beaten = unwarned.filter { change.overrides($0) && change != $0 }
        unwarned.removeAll(where: beaten.contains)
        overridden += beaten.map(\.text)
      }
      if hasPeriod, case .setPeriod(let period) = line.command, period != flags.period {
        hasPeriod = false
        overridden.append("period")
      }
      if hasSeed, fixesSeed(line) {
        hasSeed = false
        overridden.append("seed")
      }
      return overridden.map { "\(script.name):\(line.number): This line overrides --\($0)." }
    }
  }

  /// How the user gave a `${}` its value.
  private func source(of value: String) -> String {
    flags.sweep.varied.contains(value)
      ? "every value of --vary \(value)" : "the value \(value.quoted)"
  }

  private func check(value name: String) throws(Refusal) {
    let lines = script.openingSettings + script.lines
    let firstStep = lines.firstIndex(where: \.command.takesSteps) ?? lines.count
    let headers = script.opening.filter { Self.headers.contains($0.setting) }
    var culprit: Int?
    for (index, use) in headers.enumerated().reversed() where use.values.contains(name) {
      guard let later = headers[(index + 1)...].first(where: { $0.setting == use.setting }) else {
        return
      }
      culprit = later.line
    }
    for index in lines.indices.reversed() where lines[index].variables.contains(name) {
      let use = lines[index].command
      guard let (step, changes) = due(use),
        let line = line(
          overriding: changes, dueAt: step, among: lines[(index + 1)...], evenIfAlike: true,
          isAtStart: index < firstStep && step == 0)
      else { return }
      culprit = culprit ?? line
    }
    guard let culprit else { return }
    throw refusal(
      at: culprit, of: source(of: name), advice: "Take the line out, or move it above ${\(name)}.")
  }

  /// Each run of an experiment ends under the last seed that a line gives.
  private func checkSeed() throws(Refusal) {
    guard flags.isSweep || flags.seed != nil,
      let line = script.lines.prefix(while: { flags.isSweep || !$0.command.takesSteps })
        .last(where: { $0.command.seed != nil }), fixesSeed(line)
    else { return }
    throw refusal(
      at: line.number, of: flags.isSweep ? "the seed of every run" : "--seed",
      advice: "Use the seed of the opening 'seed' line here, and it will follow the run's.")
  }

  private func fixesSeed(_ line: Script.Line) -> Bool {
    guard let seed = line.command.seed else { return false }
    return seed != script.ownSeed && (flags.isSweep || seed != flags.seed)
  }

  /// The number of the line that sets the last of what some changes set, with no step between.
  ///
  /// An experiment keeps only the run that its scenario ends with, so there the start comes again
  /// with each `reset` or `rerun`.
  private func line(
    overriding changes: [RuleChange], dueAt step: Int = 0, among later: ArraySlice<Script.Line>,
    evenIfAlike: Bool, isAtStart: Bool = true
  ) -> Int? {
    var left = changes.flatMap(\.parts).filter { $0 != .r0(nil) }
    var sinceLastStep: [(line: Int, change: RuleChange)] = []
    var hasActed = false
    for line in later where !left.isEmpty {
      if let (own, changes) = due(line.command), own == step {
        sinceLastStep += changes.map { (line.number, $0) }
      }
      switch line.command {
      case .run(.rerun), .run(.reset): hasActed = false
      case let command where command.takesSteps:
        guard flags.isSweep, isAtStart else { return nil }
        hasActed = true
        sinceLastStep = []
      default: break
      }
      guard !hasActed else { continue }
      for (number, change) in sinceLastStep {
        left.removeAll { change.overrides($0) && (evenIfAlike || !change.parts.contains($0)) }
        if left.isEmpty { return number }
      }
      sinceLastStep = []
    }
    return nil
  }

  /// What a command sets, and the step that it waits for, which is 0 if it acts at once.
  private func due(_ command: Command) -> (step: Int, changes: [RuleChange])? {
    if case .run(.by(let entry)) = command { return (entry.step, command.ruleChanges) }
    guard case .run(.plan(let plan)) = command, case .set(let change) = plan.action,
      !plan.isDueAtStart
    else { return (0, command.ruleChanges) }
    if case .at(let step) = plan.trigger { return (step + plan.delay, [change]) }
    guard plan.trigger.condition != nil, plan.delay == 0, let firstRule,
      change.applied(to: firstRule) == firstRule,
      change.applied(to: script.parameters.rule) != script.parameters.rule
    else { return nil }
    return (0, [change])
  }

  private func refusal(at line: Int, of what: String, advice: String) -> Refusal {
    Refusal("This line overrides \(what) before it can act. \(advice)")
      .located(in: script.name, line: line)
  }

  /// The flag that beats an opening line, by the name of what that line sets.
  private func flag(beating name: String) -> String? {
    let flag: String? =
      switch name {
      case ScenarioHeader.seed.rawValue: flags.seed.map { _ in name }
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
