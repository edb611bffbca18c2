import Epidemic
import Runs

/// What the flags asked for. `nil` is a flag that was not given.
package struct Options: Equatable, Sendable {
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
    var new: Parameters = Parameters(
      groupSize: groupSize ?? base.groupSize, rule: base.rule.with(settings),
      period: period ?? base.period, subgroups: base.subgroups)
    if case .given(let given) = subgroups { new.subgroups = given }
    if let (table, warnings) = try meets?.table(among: new.subgroups, over: nil) {
      new.rule = new.rule.with([.meets(table)])
      warnings.forEach(warn)
    }
    return new
  }
}
