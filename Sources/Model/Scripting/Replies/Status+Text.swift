import Commands
import Epidemic
import Runs

extension Status {
  /// What `status` prints, for everyone or for a part of the group. Scripts rely on these keys.
  package func line(isPaused: Bool, of part: Census? = nil) -> String {
    let census = part ?? census
    func pair(_ health: Health) -> String { "\(health.name)=\(census[health])" }
    let first = [
      "step=\(step)", pair(.healthy), pair(.sick), "state=\(state(isPaused: isPaused).rawValue)",
      "seed=\(seed)",
    ]
    let others = [.exposed, .recovered, .vaccinated, .dead].map(pair)
    let last = [
      part == nil ? "total_cases=\(totalCases)" : nil, "isolated=\(census.isolated)",
      part == nil ? reproductionFigure.map { "r=" + $0 } : nil,
      part == nil && usesBirths ? "total_dead=\(totalDead)" : nil,
    ]
    return (first + others + last.compactMap { $0 }).joined(separator: " ")
  }

  /// Without separators, which scripts and screen readers both stumble on.
  package var counts: String {
    let counts = looksInOrder.map { "\($0.name.asLabel) \(count(of: $0))" }
    return (counts + ["Step \(step)", reproductionText].compactMap { $0 }).joined(separator: "   ")
  }

  /// `R 1.50`, when there is an estimate.
  package var reproductionText: String? { reproductionFigure.map { "R " + $0 } }

  private var reproductionFigure: String? { reproductionNumber?.withTwoDecimals }

  /// How the outbreak went, phrase by phrase. Empty until it is over.
  package func summary(comparedWith previous: KeptRun?) -> [String] {
    guard state(isPaused: false) == .over else { return [] }
    let ending = census[.sick] == layout.size ? "Everyone is sick" : "Over"
    var phrases = [
      "\(ending) after \(step.counting("step"))", "peak \(peak.text)",
      // With births a place holds one person after another.
      usesBirths
        ? totalCases.counting("case")
        : "\(everInfected.percent(of: layout.size, places: 1)) ever infected",
    ]
    if statesInPlay.contains(.dead) || rule.sickFor != nil {
      phrases.append(totalDead.counting("death"))
    }
    if capacity != nil || stepsOverCapacity > 0 {
      phrases.append(
        stepsOverCapacity == 0
          ? "never over capacity" : "over capacity for \(stepsOverCapacity.counting("step"))")
    }
    if let previous { phrases.append("previous peak \(previous.status.peak.text)") }
    return phrases
  }
}

extension History.Peak {
  fileprivate var text: String { "\(sick.grouped) at step \(step.grouped)" }
}
