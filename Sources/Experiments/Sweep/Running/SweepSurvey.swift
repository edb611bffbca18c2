import Commands
import Epidemic
import Runs
import Scenarios

/// The one scenario of a sweep or the several that it compares, and what reading them with every
/// combination shows, so that a bad value is found now and not hours in.
struct SweepSurvey: Sendable {
  private static let mostWarnings: Int = 10

  let plan: SweepPlan
  let experiments: [Experiment]
  /// By `Combinations.baseline`: the first scenario's, which every other takes too.
  private(set) var seeds: [UInt64] = []
  private(set) var largestGroup: Int = 1
  private(set) var mayHaveBirths: Bool = false
  /// The conditions of the `finish until` that ends a scenario.
  private(set) var goals: Set<String> = []
  /// Says so if `chance` differs from value to value, though no one varied it.
  private var chanceNote: String? = nil
  /// Each scenario with the first values.
  private var openings: [Script] = []
  /// By combination, those that are too small to be worth reading again.
  private var scripts: [Int: Script] = [:]
  private var found: [String] = []
  private var known: Set<String> = []

  var first: Script { openings[0] }
  var names: [String] { experiments.map(\.scenario.name) }

  /// Reads the scenarios, and plays what must be played before the sweep can begin. A `${}` need not
  /// be in all of them.
  init(_ plan: SweepPlan, at bench: Workbench) throws {
    let combinations = plan.combinations
    let files = combinations.isComparison ? plan.flags.scenarioNames : [plan.flags.scenario.name]
    let scenarios = try files.map { try bench.store.scenario(named: $0) }
    let starts = stride(from: 0, to: combinations.count, by: combinations.perScenario)
    let anywhere = Set(scenarios.flatMap(\.variables))
    self.plan = plan
    experiments = try zip(scenarios, starts).map { scenario, start in
      // A name that none of them has is passed on, to be refused.
      func isForIt(_ name: String) -> Bool {
        scenario.variables.contains(name) || !anywhere.contains(name)
      }
      var own = plan.flags
      own.scenario.values = own.scenario.values.filter { isForIt($0.key) }
      let names = combinations.variedNames.map {
        isForIt($0) || Options.variableFlag(named: $0) != nil ? $0 : nil
      }
      var experiment = try Experiment(scenario, flags: own, varying: names)
      let ends = [start, start + combinations.perScenario - 1].map(combinations.variedValues)
      for values in ends { try experiment.checkPlans(with: values, on: own.engine, at: bench) }
      try experiment.settleEnd(with: ends[0], on: own.engine, runner: bench.runner)
      return experiment
    }

    openings = [try script(for: 0)]
    guard first.seed != nil || plan.isSolved || plan.flags.sweep.shardCount == 1 else {
      throw Refusal("Shards must share a seed. Add a 'seed' line to the scenario, or give --seed.")
    }
    openings += try starts.dropFirst().map(script)
    let tags: Set<String> = combinations.isComparison ? Set(openings.flatMap(\.names.all)) : []
    let counted = [("--measure", plan.measure)] + plan.followed.map { ("--of", $0) }
    var warnedOfRule: Set<String> = []
    for combination in 0..<combinations.count {
      try bench.runner.monitor.check()
      let opening = openings[combinations.scenario(of: combination)]
      let script =
        combinations.baseline(of: combination) == 0 ? opening : try script(for: combination)
      if combination < combinations.perScenario { seeds.append(script.seed ?? bench.fallbackSeed) }
      for (flag, metric) in counted where metric.isArea {
        try check(metric, of: flag, in: script, alsoKnowing: tags)
      }
      // Those who are counted take no room each.
      if script.engine == .people { largestGroup = max(largestGroup, script.parameters.groupSize) }
      if let advice = script.countsAdvice(runs: plan.rows.count, flags: plan.flags) { warn(advice) }
      noteChance(in: script, beside: opening)
      if script.lines.count <= 20, script.layout.subgroups == nil { scripts[combination] = script }
      mayHaveBirths = mayHaveBirths || script.survey.mayHaveBirths
      if let goal = script.survey.goal { goals.insert(goal.text) }
      if !warnedOfRule.contains(script.name), case let texts = script.ruleWarnings, !texts.isEmpty {
        warnedOfRule.insert(script.name)
        for text in texts { warn(text) }
      }
      for text in script.warnings { warn(text) }
    }
    for other in openings.dropFirst() { compare(other) }
    guard mayHaveBirths else { return }
    if plan.measure.countsDead { throw Refusal(Metric.deadWithBirths) }
    if plan.followed.contains(where: \.countsDead) { found.insert(Metric.deadWithBirths, at: 0) }
  }

  func script(for combination: Int) throws(Refusal) -> Script {
    if let kept = scripts[combination] { return kept }
    return try experiments[plan.combinations.scenario(of: combination)]
      .script(for: plan.combinations.variedValues(of: combination))
  }

  /// Says which runs these are, with `names` for the scenarios.
  func overview(of names: [String]) -> String {
    let seed = Set(seeds).count > 1 ? "each value's seed" : "seed \(seeds[0])"
    let subject = names.count > 4 ? names.count.counting("scenario") : names.listed(joinedBy: "and")
    let engine = first.engine == .counts ? " by counts" : ""
    return plan.isSolved
      ? "\(plan.rows.count.counting("solution")) of \(subject) by equations"
      : "\(plan.rows.count.counting("run")) of \(subject)\(engine), with seeds derived from \(seed)"
  }

  var remarks: [String] {
    let endings = experiments.filter(\.scenario.runsToTheEnd).map {
      "The last step of \($0.scenario.name) is the end of its own outbreak, so every run goes to its end."
    }
    return endings + (plan.combinations.variedNames.map(remark) + [chanceNote]).compactMap { $0 }
  }

  /// About a `--vary` that does not mean the same in every scenario.
  private func remark(on name: String) -> String? {
    let without = experiments.filter { !$0.scenario.variables.contains(name) }
    guard let first = without.first, without.count < experiments.count else { return nil }
    let list = without.map(\.scenario.name).listed(joinedBy: "or")
    return "There is no ${\(name)} in \(list), so there --vary \(name) "
      + (first.names.contains(name) ? "changes the setting." : "changes nothing.")
  }

  var warnings: [String] {
    let rest = found.count - Self.mostWarnings
    return found.prefix(Self.mostWarnings)
      + (rest > 0 ? ["And \(rest.counting("more warning"))."] : [])
  }

  private mutating func warn(_ text: String) {
    if known.insert(text).inserted { found.append(text) }
  }

  private mutating func noteChance(in script: Script, beside opening: Script) {
    let rule = script.parameters.rule
    let base = opening.parameters.rule
    guard let r0 = rule.r0, r0 == base.r0, rule.chance != base.chance else { return }
    chanceNote =
      "To keep r0 \(r0.text), chance changes too: from \(base.chance.roundedText) with the first values "
      + "to \(rule.chance.roundedText) with the last."
  }

  private mutating func compare(_ other: Script) {
    if let seed = other.seed, seed != seeds[0], other.engine != .equations {
      warn("\(other.name): Its seed is not used. Every scenario takes the seeds of \(first.name).")
    }
    if other.parameters.groupSize != first.parameters.groupSize {
      warn(
        "\(other.name) has \(other.parameters.groupSize.people), and \(first.name) has "
          + "\(first.parameters.groupSize.grouped). For one size, give --group-size.")
    }
  }

  /// A mistyped tag, or a place outside the group, would count 0 in every run.
  private mutating func check(
    _ count: Metric, of flag: String, in script: Script, alsoKnowing others: Set<String>
  ) throws(Refusal) {
    let own = script.names.all.union(script.model.names)
    do throws(Refusal) {
      for area in count.areas {
        for tag in area.tagNames where !own.contains(tag) {
          try Names.check(tag, among: own.union(others))
          warn("\(script.name) has no \(tag.quoted), so \(flag) counts no one in it there.")
        }
        _ = try area.check(in: script.layout)
      }
      try script.names.check(counted: count.areas, in: script.layout)
    } catch {
      throw flag == "--of"
        ? Refusal("--of cannot follow \(count.name.quoted). \(error)")
        : Metric.refusal(ofMeasure: count.name, error)
    }
  }
}
