import Epidemic
import Runs

/// The course of a well-mixed group with no luck: the step of `counts`, with means for draws.
package struct TextbookEquations: Sendable {
  package struct Request: Equatable, Sendable {
    fileprivate let question: Question
    fileprivate let end: Int

    /// From a run's first cases, for `horizon` steps, and further if that brings the outbreak to its end.
    package init(
      _ solution: Overlays.Solution, for snapshot: Snapshot, from start: StepCounts,
      counting counts: [Metric] = [], horizon: Int
    ) {
      let own = snapshot.status.startingRule
      let rule = (solution == .textbook ? own.keepingTimeContinuous : own).withoutLostContacts
      let states = snapshot.statesAtFirstCases
      let layout =
        states.isEmpty ? GroupLayout(size: snapshot.status.layout.size) : snapshot.status.layout
      let names = rule.model.names + (layout.subgroups?.names ?? [])
      question = Question(
        rule: rule, layout: layout, start: start.step,
        states: states.isEmpty ? [Health.allCases.map { start.census[$0] }] : states,
        counts: counts.filter { $0.areas.allSatisfy { $0.isInTheEquations(with: names) } })
      end = start.step + max(horizon, rule.canGoOnForever ? 100 : 0)
    }

    package func differsOnlyInLength(from other: Request) -> Bool { question == other.question }
  }

  /// A chart asks for the same curve in every frame, a little longer each time.
  private static let last: Guarded<Solver?> = Guarded(nil)

  package let request: Request
  /// Evenly thinned if they are many.
  package let samples: [StepCounts]
  /// A point for each sample, of those counts that need no places, tags or variants.
  private(set) var areas: [Metric: [Chart.Point]] = [:]

  package init(_ request: Request) {
    self.request = request
    let (question, end) = (request.question, request.end)
    let known = Self.last.withLock { $0.take() }
    let solver = known.flatMap { $0.serves(question, upTo: end) ? $0 : nil } ?? Solver(question)
    let rows = solver.rows(upTo: end)
    Self.last.withLock { $0 = solver }

    samples = rows.map(\.sample)
    for (column, count) in question.counts.enumerated() {
      areas[count] = rows.map { Chart.Point(x: Double($0.sample.step), y: $0.areas[column]) }
    }
  }
}

private struct Question: Equatable {
  let rule: Rule
  let layout: GroupLayout
  let start: Int
  let states: [[Int]]
  let counts: [Metric]
}

/// Invariant: whoever uses one has taken it out of `TextbookEquations.last`.
private final class Solver: @unchecked Sendable {
  typealias Row = (sample: StepCounts, areas: [Double])

  private static let mostRows: Int = 8_192
  /// How far it looks for the outbreak's end, past the step that was asked for.
  private static let lookAhead: Int = 5_000
  /// A run can leap over any number of idle steps, and the equations must take each, or each of its ticks.
  private static let mostTicks: Int = 1_000_000

  private let question: Question
  private let world: CountsWorld
  private let isEndless: Bool
  private var kept: [Row] = []
  private var spacing: Int = 1
  private var latest: Row
  private var furthestAsked: Int = 0
  /// In the latest step.
  private var left: (caught: Double, unsettled: Double)
  /// The step from which too little is left of the outbreak to see.
  private var spentAt: Int? = nil
  private var isStill: Bool = false

  init(_ question: Question) {
    self.question = question
    world = CountsWorld(
      meansOf: question.layout, rule: question.rule, from: question.states, at: question.start)
    isEndless = question.rule.canGoOnForever
    latest = (world.sample(), question.counts.map(world.number))
    kept = [latest]
    left = (0, world.unsettled)
  }

  /// Once thinned, it is too coarse for a run that has gone back.
  func serves(_ other: Question, upTo end: Int) -> Bool {
    other == question && (spacing == 1 || end >= furthestAsked)
  }

  func rows(upTo end: Int) -> [Row] {
    furthestAsked = max(furthestAsked, end)
    var last: Int { isEndless ? end : min(max(end, spentAt ?? .max), end + Self.lookAhead) }
    var furthest: Int { min(last, question.start + Self.mostTicks / world.ticksTaken) }
    while !isStill, latest.sample.step < furthest { takeStep() }
    var rows = Array(kept.prefix { $0.sample.step <= last })
    if latest.sample.step <= last, latest.sample.step != rows.last?.sample.step {
      rows.append(latest)
    }
    if isStill, latest.sample.step < end {
      rows.append(latest)
      rows[rows.count - 1].sample.step = end
    }
    return rows
  }

  private func takeStep() {
    world.takeStep(latest.sample.step + 1, draws: [])
    latest = (world.sample(), question.counts.map(world.number))
    keepLatest()
    let before = left
    left = (latest.sample.decimals?[new: .cases] ?? 0, world.unsettled)

    // Where people become healthy again, what is left of it comes back.
    guard !isEndless else { return }
    let isSpent =
      left.unsettled > 0
      ? left.unsettled < min(0.5, before.unsettled)
      : left.caught < 0.01 && left.caught <= before.caught
    if isSpent, spentAt == nil { spentAt = latest.sample.step }
    isStill = spentAt != nil && left.caught + left.unsettled < 1e-6
  }

  private func keepLatest() {
    guard (latest.sample.step - question.start).isMultiple(of: spacing) else { return }
    if kept.count == Self.mostRows {
      spacing *= 2
      kept = stride(from: 0, to: kept.count, by: 2).map { kept[$0] }
    }
    kept.append(latest)
  }
}

extension Area {
  fileprivate func isInTheEquations(with names: [String]) -> Bool {
    switch self {
    case .all, .state, .isolated: true
    case .tag(let name): names.contains(name)
    case .chain(let first, let links):
      ([first] + links.map(\.form)).allSatisfy { $0.isInTheEquations(with: names) }
    default: false
    }
  }
}
