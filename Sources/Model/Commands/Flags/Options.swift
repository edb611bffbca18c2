import Epidemic
import Runs

/// What the flags asked for. `nil` is a flag that was not given.
package struct Options: Equatable, Sendable {
  var question: Invocation.Question? = nil
  package var groupSize: Int? = nil
  package var period: Period? = nil
  package var seed: UInt64? = nil
  package var engine: EngineKind? = nil
  package var settings: [RuleChange] = []
  /// A file that either names is read before anything else, and is then `given` or in `meets`.
  package var subgroups: SubgroupsRequest? = nil
  package var subgroupsFile: String? = nil
  package var meetsFile: String? = nil
  package var meets: LabelledMeets? = nil
  /// The fields that need not be asked for.
  package var answered: Set<Field> = []
  package var threads: Int? = nil
  package var maxMemory: Int? = nil
  package var maxTime: Period? = nil
  package var isPaused: Bool = false
  package var isPlain: Bool = false
  package var isASCII: Bool = false
  package var usesMouse: Bool = true
  package var animates: Bool = true
  /// `auto`, `always` or `never`.
  package var colour: String = "auto"
  /// `nil` leaves it to the terminal.
  package var usesPixels: Bool? = nil
  package var isForced: Bool = false
  package var isJSON: Bool = false
  /// The file, whose name is empty if none was given, and the values from `--set`.
  package var scenario: ScenarioRequest = ScenarioRequest(name: "")
  /// Every scenario that was named, that one first. Only `run` and `sweep` take several.
  package var scenarioNames: [String] = []
  /// Whether each run gets a seed of its own, as in a sweep or a fit.
  package var isSweep: Bool = false
  package var sweep: SweepOptions = SweepOptions()
  /// The files that are not scenarios: counts for `data` and `fit`, or results for `report`.
  package var files: [String] = []
  package var data: DataOptions = DataOptions()
  package var fit: FitOptions = FitOptions()

  package init() {}

  /// The parameters with these flags laid over them.
  package func applied(to base: Parameters, warn: (String) -> Void = { _ in }) throws(Refusal)
    -> Parameters
  {
    var new = Parameters(
      groupSize: groupSize ?? base.groupSize, rule: base.rule.with(settings),
      period: period ?? base.period, subgroups: base.subgroups)
    if case .given(let given) = subgroups { new.subgroups = given }
    if let (table, warnings) = try meets?.table(among: new.subgroups, over: nil) {
      new.rule = new.rule.with([.assign(\.meets, table)])
      warnings.forEach(warn)
    }
    return new
  }
}

/// The flags that `--vary` can stand in for: the group's size and every setting.
extension Options {
  private static let groupSizeFlag: String = "group-size"

  package static var variableFlags: [String] { [groupSizeFlag] + Setting.all.map(\.name) }

  /// Whether a scenario may run otherwise under these than it does alone.
  package var changesTheOutbreak: Bool {
    seed != nil || groupSize != nil || engine != nil || subgroups != nil || meets != nil
      || !settings.isEmpty || !scenario.values.isEmpty
  }

  /// The flag that a name means, however it is spelt.
  package static func variableFlag(named name: String) -> String? {
    [groupSizeFlag, "groupsize"].contains(name.replacingSpaces)
      ? groupSizeFlag : Setting.named(name)?.name
  }

  /// Whether two flags set one thing, as `r0` and `chance` do.
  package static func clash(_ one: String, _ other: String) -> Bool {
    one == other || Set([one, other]) == ["r0", "chance"]
  }

  /// The flag among these that clashes with one.
  package func flag(clashingWith flag: String) -> String? {
    if flag == Self.groupSizeFlag { return groupSize == nil ? nil : flag }
    return settings.first { $0.name == flag || $0 != .r0(nil) && Self.clash($0.name, flag) }?.name
  }

  /// As if its flag had been given last.
  package mutating func vary(_ name: String, to value: String) throws(Refusal) {
    guard Self.variableFlag(named: name) != Self.groupSizeFlag else {
      groupSize = try Field.parseGroupSize(value)
      return
    }
    let change = try Setting.change(named: name, to: value)
    add(change)
    sweep.varied.append(change.name)
  }

  /// A shorthand goes before the plain settings, so that they refine it in any order.
  mutating func add(_ change: RuleChange) {
    let firstPlain = change.isShorthand ? settings.firstIndex { !$0.isShorthand } : nil
    settings.insert(change, at: firstPlain ?? settings.count)
  }
}

/// What the flags of `sweep` and `report`, and those of a fit's figure, asked for.
package struct SweepOptions: Equatable, Sendable {
  package static let runs: ClosedRange<Int> = 1...1_000_000

  /// Each `--vary`, as it was typed.
  package var vary: [String] = []
  /// The `${names}` and flags that a `--vary` gives the value of.
  package var varied: [String] = []
  package var runs: Int = 100
  package var out: String? = nil
  package var plot: String? = nil
  package var curves: [String] = []
  /// `nil` is a flag that was not given.
  package var measure: String? = nil
  /// `--of`: what is followed over time.
  package var followed: [Metric]? = nil
  package var isOnlyTookOff: Bool = false
  package var style: FigureStyle = FigureStyle()
  /// `--shard I/N`, with I counted from 1.
  package var shard: Int = 1
  package var shardCount: Int = 1

  package init() {}

  /// With no curves to follow it in, one count of `--of` can only be meant for the summary.
  package var summarisesFollowed: Bool { measure == nil && curves.isEmpty && followed?.count == 1 }

  package var measureInForce: String {
    measure ?? (summarisesFollowed ? followed?.first?.name : nil) ?? "total_cases"
  }

  mutating func readShard(_ text: String) throws(Refusal) {
    let parts = text.split(separator: "/", omittingEmptySubsequences: false).map { Int($0.cleaned) }
    guard parts.count == 2, let index = parts[0], let count = parts[1], index >= 1, index <= count,
      count <= 1_000_000
    else { throw Refusal("Use I/N with I from 1 to N and N up to 1,000,000, for example 2/8.") }
    shard = index
    shardCount = count
  }
}

/// What the flags of `fit` asked for.
package struct FitOptions: Equatable, Sendable {
  /// How many values each round of the search tries.
  package var effort: Int = 400
  package var save: String? = nil
  package var reporting: Reporting = Reporting()
  /// The steps past the last row.
  package var forecast: Int = 0
}
