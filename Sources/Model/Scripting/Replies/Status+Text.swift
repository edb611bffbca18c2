import Commands
import Epidemic
import Pictures
import Runs

extension Status {
  /// What `status` prints, for everyone or for a part of the group. Scripts rely on these keys.
  package func line(isPaused: Bool, of part: Census? = nil) -> String {
    var sample = sample
    sample.census = part ?? census
    var pairs = ["step=\(step)", "state=\(state(isPaused: isPaused).rawValue)", "seed=\(seed)"]
    for metric in Metric.all where part == nil || !metric.areas.isEmpty {
      guard let value = metric.value(in: sample) else { continue }
      pairs.append("\(metric.name)=\(metric.places > 0 ? value.text(places: 2) : value.text)")
    }
    if part == nil { pairs += ownCounts.map { "\($0.name)=\($0.number.text)" } }
    return pairs.joined(separator: " ")
  }

  /// Without separators, which scripts and screen readers both stumble on.
  package var counts: String {
    let counts = legend.map {
      $0.isPart ? "(\($0.name) \($0.count))" : "\($0.name.asLabel) \($0.count)"
    }
    return (counts + ["Step \(step)", reproductionText].compactMap { $0 }).joined(separator: "   ")
  }

  /// `R 1.50`, when there is an estimate.
  package var reproductionText: String? { reproductionNumber.map { "R " + $0.text(places: 2) } }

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
