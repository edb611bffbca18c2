import Commands
import Epidemic
import Runs

/// The executor's part for questions, which change nothing.
struct Queries {
  let validator: CommandValidator
  let isPaused: Bool
  let period: Period
  let cases: CaseQueries

  private var run: Run { validator.run }
  private var monitor: WorkMonitor { validator.monitor }

  func answer(_ query: Query) throws -> CommandOutcome {
    switch query {
    case .status, .settings:
      return CommandOutcome(replies: [
        .answer(query, about: run.status, isPaused: isPaused, period: period)
      ])
    case .plans:
      return CommandOutcome(replies: [
        .listing(run.plans, pending: run.journal.planIDs.count - run.plans.items.count)
      ])
    case .statusOf(let areas):
      try validator.check(areas)
      let census: Census = try run.read { try $0.census(of: areas, monitor: monitor) }
      return CommandOutcome(replies: [
        Reply(.answer, run.status.line(isPaused: isPaused, of: census))
      ])
    case .highlight([]):
      return CommandOutcome(replies: [.result("No one is dimmed now.")], view: .highlight([]))
    case .highlight(let areas):
      try validator.check(areas)
      let count: Int = try run.read { try $0.value(of: .people(areas), monitor: monitor) }
      let lines: [String] = run.read { TextGrid.wholeGroup(in: $0, highlighting: areas) }
      return CommandOutcome(
        replies: [.result("Highlighted \(count.people). 'highlight off' shows everyone.")]
          + (lines.isEmpty ? [] : [Reply(.echo, lines: lines)]), view: .highlight(areas))
    case .show(let areas):
      let block: Block = try bounds(of: areas)
      return CommandOutcome(
        replies: [Reply(.echo, lines: run.read { TextGrid.lines(of: block, in: $0) })],
        focusHint: .shown(block))
    case .subgroups:
      return CommandOutcome(replies: [
        try SubgroupCommands(run: run, files: nil).listing(monitor: monitor)
      ])
    case .meets:
      return CommandOutcome(replies: [SubgroupCommands(run: run, files: nil).meetsListing])
    case .who(let person?):
      try validator.check([person])
      return try cases.story(
        of: person.reach(in: run.journal.layout).middle, in: run, monitor: monitor)
    case .who(nil): return CommandOutcome(replies: [try cases.summary(of: run, monitor: monitor)])
    case .tree: return CommandOutcome(replies: [try cases.tree(of: run, monitor: monitor)])
    case .sideBySide:
      return CommandOutcome(replies: try ComparisonCommands(run: run).sideBySide(monitor: monitor))
    }
  }

  private func bounds(of areas: [Area]) throws -> Block {
    try validator.check(areas)
    let blocks: [Block] = try areas.compactMap { (area: Area) -> Block? in
      try monitor.check()
      guard !area.isRandom else {
        throw Refusal("A random area has no place to show. Try 'show all'.")
      }
      return try run.read {
        area.isShape
          ? area.visibleBounds(in: $0.layout) : try $0.bounds(of: [area], monitor: monitor)
      }
    }
    guard let first: Block = blocks.first else {
      throw Refusal("No one is there now. Try 'show all'.")
    }
    return blocks.reduce(first) { $0.union($1) }
  }
}
