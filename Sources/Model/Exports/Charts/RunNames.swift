import Commands
import Epidemic
import Runs

/// What to call this run and those beside it: by what differs, unless the user has chosen a name.
package struct RunNames: Equatable, Sendable {
  private static let longest: Int = 28
  private static let longestName: Int = 40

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
    let earlier = comparisons.previousUnlessKept
    let runs = comparisons.kept + earlier
    guard !runs.isEmpty else { return }
    let all = Self.features(
      of: [journal] + runs.map(\.journal), byEdits: !runs.allSatisfy(\.isNamed))
    let same = [own] + kept + earlier.map { _ in previous }
    let described = all.map(Self.name)
    let names = same.indices.map { index in
      let isChosen = index > 0 && runs[index - 1].isNamed
      guard !isChosen, !described[index].isEmpty else { return same[index] }
      // Beside runs that have names, half a description says less than "this run".
      if index == 0, described[0].hasSuffix("..."), runs.allSatisfy(\.isNamed) { return same[0] }
      // Two runs that differ in nothing that a name could hold keep their old names.
      return described.count { $0 == described[index] } > 1 ? same[index] : described[index]
    }
    own = names[0]
    kept = Array(names[1..<1 + kept.count])
    if !earlier.isEmpty { previous = names[names.count - 1] }
  }

  /// As many whole features as fit.
  private static func name(from features: [String]) -> String {
    let whole = features.joined(separator: ", ")
    guard whole.count > longestName, features.count > 1 else {
      return whole.shortened(to: longestName)
    }
    let fewer = name(from: features.dropLast())
    return fewer.hasSuffix("...") ? fewer : fewer + ", ..."
  }

  /// For each run, what it has that some other lacks. Seeds count only where nothing else does.
  private static func features(of journals: [Journal], byEdits: Bool) -> [[String]] {
    let first = journals[0]
    let rules = journals.map(\.startingRule)
    func varies<Value: Equatable>(_ value: (Journal) -> Value) -> Bool {
      journals.contains { value($0) != value(first) }
    }
    func differs(_ setting: Setting) -> Bool { varies { setting.current($0.startingRule) } }
    var settings = Setting.all(in: rules).filter { !$0.isShorthand && differs($0) }
    // A chance that follows from a new r0 says the same again. One that makes up for another change is news.
    let followsR0 = rules.allSatisfy { $0.r0 != nil }
    if followsR0, let index = settings.firstIndex(where: { $0.name == "chance" }) {
      let chance = settings.remove(at: index)
      if !varies(\.startingRule.r0) { settings.append(chance) }
    }
    let shorthands = Setting.all.filter { $0.isShorthand && differs($0) }
    let edits = journals.map {
      [$0.past[...], $0.pending].joined().lazy.map(\.event).filter { !$0.isMessage }.prefix(20)
        .map { $0 }
    }
    let traits = rules.map { $0.model.lines.flatMap(\.traits) }
    var features = journals.indices.map { index in
      let size =
        (varies(\.groupSize) ? [journals[index].groupSize.people] : [])
        + (varies(\.layout.subgroups)
          ? [journals[index].layout.subgroups?.summary ?? "no subgroups"] : [])
      let own = edits[index].filter { edit in !edits.allSatisfy { $0.contains(edit) } }
      let model = traits[index].filter { trait in !traits.allSatisfy { $0.contains(trait) } }
      let changes = size + model + texts(of: settings, in: rules[index], shortenedBy: shorthands)
      return changes.isEmpty && byEdits
        ? own.prefix(1).map(\.text).filter { $0.count <= longest } : changes
    }
    if byEdits, Set(features).count < features.count, varies(\.seed) {
      for index in features.indices { features[index].append("seed \(journals[index].seed)") }
    }
    return features
  }

  /// A shorthand stands for the settings that have the values it gives, if those are several.
  private static func texts(
    of settings: [Setting], in rule: Rule, shortenedBy shorthands: [Setting]
  ) -> [String] {
    var rest = settings
    var texts: [String] = []
    for shorthand in shorthands {
      let parts = shorthand.current(rule).parts
      let others = rest.filter { setting in
        !parts.contains(setting.current(rule))
          && !(setting.name == "chance" && parts.contains { $0.name == "r0" })
      }
      guard rest.count - others.count > 2 else { continue }
      rest = others
      texts.append(shorthand.text(in: rule))
    }
    return texts
      + rest.map {
        $0.name == "chance" && rule.r0 != nil
          ? "chance " + rule.chance.roundedText.replacing("about ", with: "") : $0.text(in: rule)
      }
  }
}

extension Comparisons {
  /// The previous run is left off the chart if it has also been kept.
  var previousUnlessKept: [KeptRun] {
    [previous].compactMap { $0 }.filter { run in !kept.contains { $0.curve == run.curve } }
  }

  /// The kept runs and the present one, under a heading.
  package func table(beside present: Status, names: RunNames) -> [[String]] {
    let runs = zip(names.kept, kept).map { ($0, $1.status) }
    return [["run", "peak", "cases", "deaths"]]
      + (runs + [(names.own, present)]).map { name, status in
        [name, status.peak.sick.grouped, status.totalCases.grouped, status.totalDead.grouped]
      }
  }
}

extension String {
  package func shortened(to length: Int) -> String {
    count <= length ? self : prefix(Swift.max(0, length - 3)) + "..."
  }

  /// A path's last part.
  package var withoutFolder: String { split(separator: "/").last.map(String.init) ?? self }

  /// A file's name as a title or a legend gives it: with no folder, and no `.txt` or `.csv`.
  package var asFigureName: String {
    let name = withoutFolder
    let hasEnding = name.count > 4 && [".txt", ".csv"].contains(name.suffix(4).lowercased())
    return String(name.dropLast(hasEnding ? 4 : 0))
  }
}

extension [String] {
  /// The same for several files, unless two would then be alike.
  package var asFigureNames: [String] {
    Set(map(\.asFigureName)).count == count ? map(\.asFigureName) : self
  }

  /// Labels cut to a length, keeping the parts in which they differ. Where that would leave two
  /// alike, they are left whole.
  func shortenedApart(to length: Int) -> [String] {
    let starts = map { $0.shortened(to: length) }
    let ends = map { $0.count <= length ? $0 : "..." + $0.suffix(Swift.max(1, length - 3)) }
    return [starts, ends].first { Set($0).count == Set(self).count } ?? self
  }
}
