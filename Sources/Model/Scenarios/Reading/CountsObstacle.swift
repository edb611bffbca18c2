import Commands
import Epidemic
import Runs

/// The first thing in a scenario that the `counts` and `equations` engines cannot run.
package struct CountsObstacle: Sendable {
  private typealias Problem = (cause: String, fix: String?)

  /// The file, and the line if one is to blame.
  private let place: String
  private let problem: Problem
  private let engine: EngineKind

  /// `isSilent` is for runs that neither print nor write, and so skip the commands that would.
  package init?(in script: Script, isSilent: Bool) {
    engine = script.engine == .people ? .counts : script.engine
    var rule = script.parameters.rule
    var subgroups = script.layout.subgroups?.members.count ?? 1
    func blamed(upTo last: Int) -> Int? {
      (script.openingSettings + script.lines.prefix(last)).last {
        $0.command.ruleChanges.contains { Self.problem(with: $0) != nil }
      }?.number
    }
    var tags: Set<String> = []
    var variants: Set = [Variants.original]

    for (index, line) in script.lines.enumerated() {
      rule = rule.with(line.command.ruleChanges)

      if let tag = line.command.event?.edit?.treatment.tagName { tags.insert(tag) }
      if let variant = line.command.event?.edit?.variant { variants.insert(variant) }
      if case .run(.subgroups(.given(let given))) = line.command {
        subgroups = given?.members.count ?? 1
      }

      let own =
        Self.problem(with: line.command, isSilent: isSilent)
        ?? Self.problem(subgroups: subgroups, tags: tags.count, variants: variants.count)
      if let found = own ?? (line.command.takesSteps ? Self.problem(with: rule) : nil) {
        place =
          "\(script.name):\(own == nil ? blamed(upTo: index + 1) ?? line.number : line.number)"
        problem = found
        return
      }
    }
    // A fit takes steps of its own after the last line.
    guard let found = Self.problem(with: rule) else { return nil }
    place = script.name + (blamed(upTo: .max).map { ":\($0)" } ?? "")
    problem = found
  }

  package var reason: String { "\(place): \(problem.cause)" }

  package var refusal: Refusal {
    Refusal(
      "\(place): \(engine.rawValue) cannot run this: \(problem.cause). "
        + (problem.fix.map { "\($0), or use --engine people." } ?? "Use --engine people."))
  }

  private static func problem(with change: RuleChange) -> Problem? {
    problem(with: Rule().with([.mixing(.wellMixed), change]))
  }

  private static func problem(with rule: Rule) -> Problem? {
    if rule.hasOtherRoutes { return ("a network must know who is linked to whom", nil) }
    if !rule.alwaysTravels {
      return (
        "people meet their neighbours on a grid",
        "Add 'set mixing well-mixed' and keep travel at 100%"
      )
    }
    if rule.contacts == .atLeastOne {
      return (
        "'contacts at-least-one' depends on a person's neighbours",
        "Set contacts to exactly or up-to"
      )
    }
    return rule.trace == .never ? nil : ("'trace' must know who infected whom", nil)
  }

  private static func problem(subgroups: Int, tags: Int, variants: Int) -> Problem? {
    let kinds = subgroups << min(tags, Scaling.mostTags) * variants
    guard kinds > CountsWorld.mostKinds else { return nil }
    return (
      "\(subgroups.counting("subgroup")), \(tags.counting("tag")) and \(variants.counting("variant")) make "
        + "\(kinds.grouped) kinds of people, and the limit is \(CountsWorld.mostKinds.grouped)",
      "Use fewer"
    )
  }

  private static func problem(with areas: [Area]) -> Problem? {
    for area in areas {
      switch area {
      case .all, .random, .each, .state, .isolated, .tag: continue
      case .within: return ("'within' needs to know who stands near whom", nil)
      case .hubs, .friends: return ("\(area.text.quoted) needs a network", nil)
      case .chain(let first, let links):
        if let found = problem(with: [first] + links.map(\.form)) { return found }
      case .person, .block, .center, .line, .circle, .ring:
        return (
          "\(area.text.quoted) is a place, and the people that it counts have none",
          "Name them as in 'random 1'"
        )
      }
    }
    return nil
  }

  private static func problem(with command: Command, isSilent: Bool) -> Problem? {
    if let event = command.event {
      if case .run(.set) = command { return nil }
      if event.edit?.treatment.quarantineSteps != nil {
        return ("'quarantine' follows each person's time", nil)
      }
      // A plan or a `by` may act at any time, so a later line cannot make up for it.
      return problem(with: event.areas) ?? event.change.flatMap { problem(with: $0) }
    }
    switch command {
    case .run(.finishOnce(let condition)): return problem(with: condition.metric.areas)
    case .view(let look): return problem(with: look.watchedCounts?.flatMap(\.areas) ?? [])
    case .load, .play:
      return ("another scenario is opened person by person", "Copy its commands in")
    case _ where isSilent: return nil
    case .save:
      return (
        "a saved run is played person by person, and would give another outbreak",
        "Leave 'save' out"
      )
    case .export(let file):
      let isOfCounts = [".csv", ".svg", ".pdf"].contains(where: file.path.lowercased().hasSuffix)
      guard file.options.subject.map({ $0 == .chart || $0 == .model }) ?? isOfCounts else {
        return (
          "that export shows people or cases one by one", "Export a chart or a table of counts"
        )
      }
      return problem(with: file.options.only?.filter(\.isArea).flatMap(\.areas) ?? [])
    case .query(.statusOf(let areas)): return problem(with: areas)
    case .query(.who), .query(.tree), .query(.sideBySide), .query(.show), .query(.highlight):
      return ("that command shows people or cases one by one", "Leave it out")
    default: return nil
    }
  }
}

extension Script {
  /// For a run or a sweep that follows so many people in all that `counts` would save it seconds.
  package func countsAdvice(runs: Int, flags: Options) -> String? {
    guard flags.engine == nil, Double(runs) * Double(layout.size) >= 2e8,
      CountsObstacle(in: self, isSilent: flags.isSweep) == nil
    else { return nil }
    return
      "Everyone mixes here, so --engine counts would run the same model far faster. --engine people keeps this one."
  }
}
