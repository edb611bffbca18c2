import Commands
import Epidemic
import Runs

/// What to call this run and those beside it: by what differs, unless the user has chosen a name.
package struct RunNames: Equatable, Sendable {
  private static let longest: Int = 28

  package var own: String = "this run"
  package var previous: String = "previous run"
  package var kept: [String] = []
  /// Whether curves are named in words too, and not as they are typed.
  package var areWords: Bool = false

  package init() {}

  /// The names that commands take.
  package init(asTypedIn comparisons: Comparisons) {
    kept = comparisons.kept.map(\.name)
  }

  package init(of journal: Journal, in comparisons: Comparisons) {
    self.init(asTypedIn: comparisons)
    areWords = true
    let earlier: [KeptRun] = comparisons.previousUnlessKept.map { [$0] } ?? []
    let runs: [KeptRun] = comparisons.kept + earlier
    guard !runs.isEmpty else { return }
    let all: [[String]] = Self.features(
      of: [journal] + runs.map(\.journal), byEdits: !runs.allSatisfy(\.isNamed))
    let (same, described): ([String], [String]) = (
      [own] + kept + earlier.map { _ in previous }, all.map(Self.name)
    )
    let names: [String] = same.indices.map { (index: Int) -> String in
      let isChosen: Bool = index > 0 && runs[index - 1].isNamed
      guard !isChosen, !described[index].isEmpty else { return same[index] }
      // Beside runs that have names, half a description says less than "this run".
      if index == 0, described[0].hasSuffix("..."), runs.allSatisfy(\.isNamed) { return same[0] }
      // Two runs that differ in nothing that a name could hold keep their old names.
      return described.count { $0 == described[index] } > 1 ? same[index] : described[index]
    }
    (own, kept) = (names[0], Array(names[1..<1 + kept.count]))
    if !earlier.isEmpty { previous = names[names.count - 1] }
  }

  /// As many whole features as fit.
  private static func name(from features: [String]) -> String {
    let whole: String = features.joined(separator: ", ")
    guard whole.count > longest + 4, features.count > 1 else {
      return whole.shortened(to: longest + 4)
    }
    let fewer: String = name(from: features.dropLast())
    return fewer.hasSuffix("...") ? fewer : fewer + ", ..."
  }

  /// For each run, what it has that some other lacks. Seeds count only where nothing else does.
  private static func features(of journals: [Journal], byEdits: Bool) -> [[String]] {
    let (first, rules): (Journal, [Rule]) = (journals[0], journals.map(\.startingRule))
    func varies<Value: Equatable>(_ value: (Journal) -> Value) -> Bool {
      journals.contains { value($0) != value(first) }
    }
    var settings: [Setting] = Setting.all(in: rules).filter { setting in
      !setting.isShorthand && varies { setting.current($0.startingRule) }
    }
    if rules.allSatisfy({ $0.r0 != nil }) { settings.removeAll { $0.name == "chance" } }
    let presets: [Setting] = Setting.all.filter { setting in
      setting.isShorthand && varies { setting.current($0.startingRule) }
    }
    if !presets.isEmpty { settings = presets }
    let edits: [[Journal.Event]] = journals.map {
      [$0.past[...], $0.pending].joined().lazy.map(\.event).filter { !$0.isMessage }.prefix(20)
        .map { $0 }
    }
    var features: [[String]] = journals.indices.map { (index: Int) -> [String] in
      let size: [String] =
        (varies(\.groupSize) ? [journals[index].groupSize.people] : [])
        + (varies(\.layout.subgroups)
          ? [journals[index].layout.subgroups?.summary ?? "no subgroups"] : [])
      let own: [Journal.Event] = edits[index].filter { edit in
        !edits.allSatisfy { $0.contains(edit) }
      }
      let changes: [String] = size + settings.map { $0.text(in: rules[index]) }
      return changes.isEmpty && byEdits
        ? own.prefix(1).map(\.text).filter { $0.count <= longest } : changes
    }
    if byEdits, Set(features).count < features.count, varies(\.seed) {
      for index in features.indices { features[index].append("seed \(journals[index].seed)") }
    }
    return features
  }
}

extension Comparisons {
  /// The previous run is left off the chart if it has also been kept.
  var previousUnlessKept: KeptRun? {
    previous.flatMap { run in kept.contains { $0.curve == run.curve } ? nil : run }
  }

  /// The kept runs and the present one, under a heading.
  package func table(beside present: Status, names: RunNames) -> [[String]] {
    let runs: [(String, Status)] = zip(names.kept, kept).map { ($0, $1.status) }
    return [["run", "peak", "cases", "deaths"]]
      + (runs + [(names.own, present)]).map { (name: String, status: Status) -> [String] in
        [name, status.peak.sick.grouped, status.totalCases.grouped, status.totalDead.grouped]
      }
  }
}
