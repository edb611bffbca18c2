import Commands
import Epidemic
import Observations
import Runs
import Scenarios
import Sweep

/// A scenario and how its outbreak is reported, with some of their values unknown, and the data that
/// are to settle them.
struct FitModel: Sendable {
  /// The model with a value for each unknown.
  struct Instance: Sendable {
    let script: Script
    let reporting: Reporting
  }

  private(set) var experiment: Experiment
  let unknowns: [FittedValue]
  let target: FitTarget
  /// For each name, the flag that it stands in for, unless it is the scenario's.
  private let options: [Reporting.Name?]

  /// Reads the scenario and the data, and plays what must be played before the fit can begin.
  init(_ unknowns: [FittedValue], dataName: String, at bench: Workbench) throws {
    self.unknowns = unknowns
    let flags = bench.flags
    let names = unknowns.map(\.name)
    let scenario = try bench.store.scenario(named: flags.scenario.name)
    let own = scenario.variables
    options = names.map { name in
      Reporting.Name(rawValue: name).flatMap { $0.canBeFitted && !own.contains(name) ? $0 : nil }
    }
    for case let option? in options where flags.fit.reporting.given.contains(option) {
      throw Refusal(
        "--\(option.rawValue) overrides every value of --vary \(option.rawValue). Leave one of them out."
      )
    }
    experiment = try Experiment(
      scenario, flags: flags, varying: zip(names, options).map { $1 == nil ? $0 : nil })
    let data = try DataSet(named: dataName, in: bench.store.files, options: flags.data)
    target = try FitTarget(data, from: flags.data.from, unknowns: unknowns.count)
    guard flags.sweep.followed ?? [data.count] == [data.count] else {
      throw Refusal(
        "A fit's curves follow what the data count, which is \(data.count.name). Leave out --of, or change --as and --in."
      )
    }

    let probe = try ScenarioProbe(self, fallbackSeed: bench.fallbackSeed)
    let values = probe.possibleValues
    try experiment.checkPlans(with: values, on: probe.engine, at: bench)
    // The data say how many steps there are, so the last matter only to the lines that follow them.
    let script = try experiment.script(for: values)
    guard let last = script.lastSteps, last < script.withoutLastSteps.lines.count - 1 else {
      return
    }
    try experiment.settleEnd(with: values, on: probe.engine, runner: bench.runner)
  }

  /// The script's last steps are left out, since the data say how many there are.
  func instance(for values: [String], on engine: EngineKind) throws(Refusal) -> Instance {
    var reporting = experiment.flags.fit.reporting
    for case (let option?, let value) in zip(options, values) {
      do { try reporting.set(option, to: value) } catch {
        throw Refusal("--vary \(option.rawValue) cannot be \(value.quoted). \(error)")
      }
    }
    let script = try experiment.script(for: values).withoutLastSteps.running(on: engine)
    return Instance(script: script, reporting: reporting)
  }
}

/// What a few trial values show of a scenario, before the search begins.
struct ScenarioProbe: Sendable {
  private static let probes: Int = 40

  /// With those marked that take only whole numbers.
  let unknowns: [FittedValue]
  /// One for each unknown, which the scenario takes together.
  let possibleValues: [String]
  let seed: UInt64
  let largestGroup: Int
  let engine: EngineKind
  /// Why `counts` was not taken, if nothing was asked for.
  let obstacle: CountsObstacle?
  /// Whether all runs with the same values do the same things at the same steps, and so can be counted side by side.
  let runsInStep: Bool
  let warnings: [String]

  init(_ model: FitModel, fallbackSeed: UInt64) throws(Refusal) {
    let target = model.target
    var whole = model.unknowns
    for axis in whole.indices { whole[axis].isWhole = whole[axis].mayBeWhole }
    let points = (0..<Self.probes).map { probe in
      whole.indices.map { PortableMath.uniform(Draws(key: 0).branch(probe)[$0]) }
    }
    func instance(_ values: [String]) -> FitModel.Instance? {
      try? model.instance(for: values, on: .people)
    }
    let possible: [(point: [Double], values: [String])] = points.map { ($0, whole.texts(at: $0)) }
      .filter { instance($0.1) != nil }
    for axis in whole.indices where whole[axis].isWhole {
      whole[axis].isWhole =
        !possible.isEmpty
        && possible.allSatisfy { point, values in
          var values = values
          values[axis] = whole[axis].fraction(near: point[axis])
          return instance(values) == nil
        }
    }
    unknowns = whole

    for unknown in whole {
      try model.experiment.scenario.checkShares(in: [unknown.name: unknown.text(at: 1)])
    }
    let tried = (points + [whole.map { _ in 1 }]).map(whole.texts)
    var instances = tried.compactMap(instance)
    possibleValues =
      tried.first { instance($0) != nil } ?? whole.texts(at: whole.map { _ in 0.5 })
    // If none is possible, this says why.
    if instances.isEmpty { instances = [try model.instance(for: possibleValues, on: .people)] }
    let first = instances[0].script
    let asked = model.experiment.flags.engine

    seed = first.seed ?? fallbackSeed
    largestGroup = instances.map(\.script.parameters.groupSize).max() ?? 1
    obstacle =
      asked == nil
      ? instances.lazy.compactMap { CountsObstacle(in: $0.script, isSilent: true) }.first : nil
    engine = asked ?? (obstacle == nil ? .counts : .people)
    runsInStep = engine == .counts && instances.allSatisfy(\.script.survey.isSameInEveryRun)
    warnings = whole.compactMap(\.warning) + first.warnings + first.ruleWarnings
    try model.experiment.flags.data.checkCount(among: first.model.names)
    let isOfPeople = first.model.stocks.allSatisfy { $0.name != target.data.count.name }
    if isOfPeople { try Self.checkReach(of: instances, against: target) }
    try checkArea(of: instances[0], counting: target.data.count)
  }

  private func checkArea(of instance: FitModel.Instance, counting count: Metric) throws(Refusal) {
    guard let name = instance.reporting.name else { return }
    let script = instance.script
    guard script.names.all.contains(name) else {
      let advice = Spelling.advice(
        for: name, among: script.names.all.sorted(), otherwise: "Name one that it has.")
      throw Refusal(
        "--in: \(script.name) has no subgroup, tag or variant \(name.quoted). \(advice)")
    }
    if script.model.stocks.contains(where: { $0.name == count.name }),
      script.names.role(of: name) != .subgroup
    {
      throw Refusal(
        "--in: \(count.name.quoted) is counted by subgroup alone. Name one, or leave --in out.")
    }
    let mayChange = script.survey.letsPeopleCatchItAgain || script.survey.laterTags.contains(name)
    guard engine == .people, count.flow != nil, mayChange else { return }
    throw Refusal(
      "--in: person by person, the \(count.name) of \(name.quoted) can be counted only if no one becomes healthy again, "
        + "joins it or leaves it. Fit the sick, or make the scenario well mixed so that counts can run it."
    )
  }

  /// Refuses data that no value could reach.
  private static func checkReach(of instances: [FitModel.Instance], against target: FitTarget)
    throws(Refusal)
  {
    let most =
      instances.map { Double($0.script.parameters.groupSize) * $0.reporting.share.value }.max() ?? 0
    let isSummed =
      target.data.count.flow != nil
      && !instances.contains { $0.script.survey.letsPeopleCatchItAgain }
    let reached = isSummed ? target.rows.reduce(0) { $0 + $1.value } : target.highest
    // Reports scatter, so they may pass the group by a little.
    guard reached > 1.25 * most else { return }
    let isAll = instances.contains { $0.reporting.share == .always }
    throw Refusal(
      "The data \(isSummed ? "add up to" : "reach") \(Int(min(reached, 1e18)).grouped), and the group has only \(Int(most).people)"
        + (isAll
          ? ". No value can fit: raise group-size."
          : " who would be reported. No value can fit: raise group-size or reported."))
  }
}
