import Epidemic

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// The deterministic SIR, SEIR or SIRS equations for a well-mixed group, in whole steps.
package struct TextbookEquations {
  package static let mostSteps: Int = 5_000

  /// Those in one state, who leave it as the rule's durations say.
  private struct Compartment {
    private(set) var people: Double = 0
    private let mean: Double?
    private let isRandom: Bool
    /// The share of them who are still counted after another step.
    private let retention: Double
    private var leaving: [Int: Double] = [:]

    init(_ mean: Thousandths?, _ rule: Rule, retention: Double = 1) {
      (self.mean, self.retention) = (mean?.value, retention)
      isRandom = rule.durations == .random && mean ?? 0 > 1
    }

    /// Returns those who pass straight through.
    mutating func admit(_ count: Double, at step: Int) -> Double {
      people += count
      guard let mean, !isRandom else { return 0 }
      let (whole, fraction) = (Int(mean), mean - mean.rounded(.down))
      leaving[step + whole + 1, default: 0] += count * fraction * pow(retention, Double(whole + 1))
      guard whole == 0 else {
        leaving[step + whole, default: 0] += count * (1 - fraction) * pow(retention, Double(whole))
        return 0
      }
      people -= count * (1 - fraction)
      return count * (1 - fraction)
    }

    mutating func release(at step: Int) -> Double {
      people *= retention
      let count = isRandom ? people / (mean ?? 1) : leaving.removeValue(forKey: step) ?? 0
      people = max(0, people - count)
      return count
    }
  }

  package private(set) var samples: [StepCounts] = []

  /// Goes on until the outbreak is over, or if it never is until `horizon`.
  package init(_ rule: Rule, from start: StepCounts, horizon: Int) {
    func share(_ chance: Chance) -> Double { Double(chance.billionths) / Double(Chance.scale) }
    let rate = rule.meanContacts * share(rule.chance) / Double(start.census.total)
    var (healthy, dead, total) = (Double(start.census[.healthy]), 0.0, Double(start.totalCases))
    var (exposed, recovered) = (
      Compartment(rule.incubation, rule), Compartment(rule.immuneFor, rule)
    )
    var sick = Compartment(rule.sickFor, rule)
    var atLarge = Compartment(rule.sickFor, rule, retention: 1 - share(rule.isolate))
    _ = sick.admit(Double(start.census[.sick]), at: start.step)
    _ = atLarge.admit(Double(start.census[.sick]), at: start.step)
    samples = [start]

    let last = start.step + min(Self.mostSteps, rule.canGoOnForever ? horizon : .max)
    for step in stride(from: start.step + 1, through: last, by: 1) {
      let caught = healthy * -expm1(-rate * atLarge.people)
      let ended = sick.release(at: step)
      _ = atLarge.release(at: step)
      healthy += recovered.release(at: step) - caught
      healthy += recovered.admit(ended * (1 - share(rule.fatality)), at: step)
      let falling = exposed.release(at: step) + exposed.admit(caught, at: step)
      (_, _) = (sick.admit(falling, at: step), atLarge.admit(falling, at: step))
      (dead, total) = (dead + ended * share(rule.fatality), total + caught)

      var sample = start
      (sample.step, sample.totalCases) = (step, Int(total.rounded()))
      sample.newCases = Int(caught.rounded())
      let counts: [Health: Double] = [
        .healthy: healthy, .exposed: exposed.people, .sick: sick.people,
        .recovered: recovered.people, .dead: dead,
      ]
      for (health, count) in counts { sample.census[health] = Int(count.rounded()) }
      sample.census.isolated = Int((sick.people - atLarge.people).rounded())
      samples.append(sample)
      let isSpent = rule.sickFor == nil ? caught < 0.01 : sick.people < 0.5 && caught < ended
      if isSpent, exposed.people < 0.5 { break }
    }
  }
}
