import Counts
import Epidemic

/// The deterministic equations for a well-mixed group, in whole steps: the step of `counts`, with means for draws.
package struct TextbookEquations: Sendable {
  package static let mostSteps: Int = 5_000

  private struct Question: Equatable {
    let rule: Rule
    let layout: GroupLayout
    let start: StepCounts
    let subgroups: [Census]
    let steps: Int
  }

  /// A chart asks for the same curve in every frame, and with many subgroups it takes a while.
  private static let last: Guarded<(question: Question, samples: [StepCounts])?> = Guarded(nil)

  package let samples: [StepCounts]

  /// Goes on until the outbreak is over, or if it never is until `horizon`. `subgroups` has the counts of each
  /// at the start.
  package init(
    _ rule: Rule, in layout: GroupLayout, from start: StepCounts, subgroups: [Census] = [],
    horizon: Int
  ) {
    let steps: Int = min(Self.mostSteps, rule.canGoOnForever ? horizon : .max)
    let question: Question = Question(
      rule: rule, layout: subgroups.isEmpty ? GroupLayout(size: layout.size) : layout, start: start,
      subgroups: subgroups.isEmpty ? [start.census] : subgroups, steps: (steps / 500 + 1) * 500)
    let known: [StepCounts]? = Self.last.withLock { $0?.question == question ? $0?.samples : nil }
    let all: [StepCounts] = known ?? Self.solve(question)
    Self.last.withLock { $0 = (question, all) }
    samples = Array(all.prefix(steps + 1))
  }

  private static func solve(_ question: Question) -> [StepCounts] {
    let (rule, start): (Rule, StepCounts) = (question.rule, question.start)
    let tally: Tally = Tally(
      meansOf: question.layout, rule: rule, from: question.subgroups, at: start.step)
    func sum(_ health: Health) -> Double { tally.counts(of: health, in: .all)[0] }
    var samples: [StepCounts] = [start]
    var (cases, sick): (Double, Double) = (tally.totals(of: .cases, in: .all)[0], sum(.sick))
    let first: CrowdFigures = tally.figures
    for step in start.step + 1...start.step + question.steps {
      tally.takeStep(step, draws: Draws(key: 0))
      let figures: CrowdFigures = tally.figures
      let caught: Double = tally.totals(of: .cases, in: .all)[0] - cases
      var sample: StepCounts = start
      (sample.step, sample.census, sample.newCases) = (step, figures.census, Int(caught.rounded()))
      sample.totalCases += figures.totalCases - first.totalCases
      sample.totalOnsets += figures.totalOnsets - first.totalOnsets
      sample.refilledDead += figures.refilledDead
      samples.append(sample)

      // With births, what is left of it comes back once there are enough of the healthy.
      let isSpent: Bool = rule.sickFor == nil ? caught < 0.01 : sum(.sick) < min(0.5, sick)
      if isSpent, sum(.exposed) < 0.5, rule.lifespan == nil { break }
      (cases, sick) = (cases + caught, sum(.sick))
    }
    return samples
  }
}
