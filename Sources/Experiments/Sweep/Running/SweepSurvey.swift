import Commands
import Epidemic
import Runs
import Scenarios
import Scripting

/// What reading the scenarios with every combination shows, so that a bad value is found now and not
/// hours in.
struct SweepSurvey: Sendable {
  private static let mostWarnings: Int = 10

  /// By `Combinations.baseline`: the first scenario's, which every other takes too.
  private(set) var seeds: [UInt64] = []
  private(set) var largestGroup: Int = 1
  private(set) var mayHaveBirths: Bool = false
  /// The conditions of the `finish until` that ends a scenario.
  private(set) var goals: Set<String> = []
  /// Says so if `chance` differs from value to value, though no one varied it.
  private(set) var chanceNote: String? = nil
  let first: Script
  /// By combination, those that are too small to be worth reading again.
  private(set) var scripts: [Int: Script] = [:]
  private var found: [String] = []
  private var known: Set<String> = []

  init(_ request: SweepRequest, scenarios: SweepScenarios, monitor: WorkMonitor) throws {
    let combinations = request.plan.combinations
    first = try scenarios.script(for: 0)
    guard first.seed != nil || request.isSolved || request.flags.sweep.shardCount == 1 else {
      throw Refusal("Shards must share a seed. Add a 'seed' line to the scenario, or give --seed.")
    }
    let openings =
      try [first]
      + (1..<combinations.count).filter { combinations.baseline(of: $0) == 0 }.map(scenarios.script)
    let tags: Set<String> = combinations.isComparison ? Set(openings.flatMap(\.names.all)) : []
    let counted = [("--measure", request.measure)] + request.followed.map { ("--of", $0) }
    var warnedOfRule: Set<String> = []
    for combination in 0..<combinations.count {
      try monitor.check()
      let opening = openings[combinations.scenario(of: combination)]
      let script =
        combinations.baseline(of: combination) == 0
        ? opening : try scenarios.script(for: combination)
      if combinations.scenario(of: combination) == 0 {
        seeds.append(script.seed ?? scenarios.experiments[0].fallbackSeed)
      }
      for (flag, metric) in counted where metric.isArea {
        try check(metric, of: flag, in: script, alsoKnowing: tags)
      }
      // Those who are counted take no room each.
      if script.engine == .people { largestGroup = max(largestGroup, script.parameters.groupSize) }
      if let advice = script.countsAdvice(runs: request.plan.rows.count, flags: request.flags) {
        warn(advice)
      }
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
    if request.measure.countsDead { throw Refusal(Metric.deadWithBirths) }
    if request.followed.contains(where: \.countsDead) { found.insert(Metric.deadWithBirths, at: 0) }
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
    if let seed: UInt64 = other.seed, seed != seeds[0], other.engine != .equations {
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
