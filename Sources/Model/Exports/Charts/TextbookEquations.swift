import Counts
import Epidemic

/// The deterministic equations for a well-mixed group, in whole steps: the step of `counts`, with means for draws.
package struct TextbookEquations: Sendable {
  /// A chart asks for the same curve in every frame, a little longer each time.
  private static let last: Guarded<Solver?> = Guarded(nil)

  /// Evenly thinned if they are many.
  package let samples: [StepCounts]
  /// A value for each sample, of those counts that need no places, tags or variants.
  package let areas: [Metric: [Int]]

  /// Goes on for `horizon` steps, and further if that brings the outbreak to its end. `subgroups` has
  /// the counts of each at the start.
  package init(
    _ rule: Rule, in layout: GroupLayout, from start: StepCounts, subgroups: [Census] = [],
    counting counts: [Metric] = [], horizon: Int
  ) {
    let layout = subgroups.isEmpty ? GroupLayout(size: layout.size) : layout
    let question = Question(
      rule: rule, layout: layout, start: start,
      subgroups: subgroups.isEmpty ? [start.census] : subgroups,
      counts: counts.filter { $0.areas.allSatisfy { $0.isInTheEquations(of: layout) } })
    let end = start.step + max(horizon, rule.canGoOnForever ? 100 : 0)
    let known = Self.last.withLock { $0.take() }
    let solver = known.flatMap { $0.serves(question, upTo: end) ? $0 : nil } ?? Solver(question)
    let rows = solver.rows(upTo: end)
    Self.last.withLock { $0 = solver }

    samples = rows.map(\.sample)
    areas = Dictionary(
      question.counts.enumerated().map { column, count in (count, rows.map { $0.areas[column] }) }
    ) { $1 }
  }
}

private struct Question: Equatable {
  let rule: Rule
  let layout: GroupLayout
  let start: StepCounts
  let subgroups: [Census]
  let counts: [Metric]
}

/// Invariant: whoever uses one has taken it out of `TextbookEquations.last`.
private final class Solver: @unchecked Sendable {
  typealias Row = (sample: StepCounts, areas: [Int])

  private static let mostRows: Int = 8_192
  /// How far it looks for the outbreak's end, past the step that was asked for.
  private static let lookAhead: Int = 5_000
  /// A run can leap over any number of idle steps, and the equations must take each.
  private static let mostSteps: Int = 1_000_000

  private let question: Question
  private let world: CountsWorld
  private let first: Figures
  private var kept: [Row] = []
  private var spacing: Int = 1
  private var latest: Row
  private var furthestAsked: Int = 0
  /// Before they are rounded, in the latest step.
  private var exact: (cases: Double, caught: Double, sick: Double)
  /// The step from which too little is left of the outbreak to see.
  private var spentAt: Int? = nil
  private var isStill: Bool = false

  init(_ question: Question) {
    self.question = question
    world = CountsWorld(
      meansOf: question.layout, rule: question.rule, from: question.subgroups,
      at: question.start.step)
    first = world.figures
    latest = (question.start, question.counts.map { [world] in world.census(of: $0.areas).total })
    kept = [latest]
    exact = (world.totals(of: .cases, in: .all)[0], 0, world.counts(of: .sick, in: .all)[0])
  }

  /// Once thinned, it is too coarse for a run that has gone back.
  func serves(_ other: Question, upTo end: Int) -> Bool {
    other == question && (spacing == 1 || end >= furthestAsked)
  }

  func rows(upTo end: Int) -> [Row] {
    furthestAsked = max(furthestAsked, end)
    var last: Int {
      question.rule.canGoOnForever ? end : min(max(end, spentAt ?? .max), end + Self.lookAhead)
    }
    while !isStill, latest.sample.step < min(last, question.start.step + Self.mostSteps) {
      takeStep()
    }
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
    var sample = question.start
    sample.step = latest.sample.step + 1
    world.takeStep(sample.step, draws: Draws(key: 0))
    let figures = world.figures
    let cases = world.totals(of: .cases, in: .all)[0]
    let before = exact
    exact = (cases, cases - before.cases, world.counts(of: .sick, in: .all)[0])

    sample.census = figures.census
    sample.newCases = Int(exact.caught.rounded())
    sample.totalCases += figures.totalCases - first.totalCases
    sample.totalOnsets += figures.totalOnsets - first.totalOnsets
    sample.refilledDead += figures.refilledDead
    sample.peak = latest.sample.peak
    if sample.census[.sick] > sample.peak.sick {
      sample.peak = History.Peak(sick: sample.census[.sick], step: sample.step)
    }
    latest = (sample, question.counts.map { world.census(of: $0.areas).total })
    keepLatest()

    // Where people become healthy again, what is left of it comes back.
    guard !question.rule.canGoOnForever else { return }
    let exposed = world.counts(of: .exposed, in: .all)[0]
    let isSpent =
      question.rule.sickFor == nil
      ? exact.caught < 0.01 && exact.caught <= before.caught : exact.sick < min(0.5, before.sick)
    if isSpent, exposed < 0.5, spentAt == nil { spentAt = sample.step }
    let stirring = exact.caught + exposed + (question.rule.sickFor == nil ? 0 : exact.sick)
    isStill = spentAt != nil && stirring < 1e-6
  }

  private func keepLatest() {
    guard (latest.sample.step - question.start.step).isMultiple(of: spacing) else { return }
    if kept.count == Self.mostRows {
      spacing *= 2
      kept = stride(from: 0, to: kept.count, by: 2).map { kept[$0] }
    }
    kept.append(latest)
  }
}

extension Area {
  fileprivate func isInTheEquations(of layout: GroupLayout) -> Bool {
    switch self {
    case .all, .state, .isolated: true
    case .tag(let name): layout.subgroups?.index(of: name) != nil
    case .chain(let first, let links):
      ([first] + links.map(\.form)).allSatisfy { $0.isInTheEquations(of: layout) }
    default: false
    }
  }
}
