/// What a run remembers of its earlier steps, in constant memory however long it gets.
package struct History: Sendable {
  package struct Peak: Equatable, Sendable {
    package var sick: Int
    package var step: Int
  }

  package static let mostSamples: Int = 1_024

  /// Evenly spaced from step 0. When they fill up, every other one goes.
  private(set) var samples: [StepCounts] = []
  private var spacing: Int = 1
  /// The most who were ever sick at once, even if an edit cured them within the step.
  private(set) var peak: Peak = Peak(sick: 0, step: 0)
  /// When they fill up, some that are too close to tell apart on a chart go.
  private(set) var marks: [ChangeMark] = []
  /// The steps at which the rule left the starting one and came back to it, in turn.
  private var ruleTurns: [Int] = []
  private(set) var hasIsolated: Bool = false
  var stepsOverCapacity: Int = 0
  var hasHadBirths: Bool = false
  /// A bit for each state that anyone has been in.
  private var statesSeen: Int = 0

  var states: [Health] { Health.allCases.filter { statesSeen >> $0.rawValue & 1 == 1 } }

  /// Takes the counts with which a step ended.
  mutating func record(_ sample: StepCounts) {
    guard sample.step.isMultiple(of: spacing) else { return }
    if samples.count == Self.mostSamples {
      spacing *= 2
      samples.removeAll { [spacing] in !$0.step.isMultiple(of: spacing) }
    }
    samples.append(sample)
  }

  /// The same for a stretch of steps that all ended alike, from the sample's own step.
  mutating func record(_ sample: StepCounts, times count: Int) {
    var sample = sample
    let end = sample.step + count
    while true {
      sample.step = (sample.step + spacing - 1) / spacing * spacing
      guard sample.step < end else { break }
      record(sample)
      sample.step += 1
    }
  }

  mutating func mark(_ cause: ChangeMark.Cause, at step: Int) {
    guard step > 0 else { return }
    guard marks.last?.step != step else {
      if marks.last?.cause != cause { marks[marks.count - 1].hasOtherCauses = true }
      return
    }
    if marks.count == Self.mostSamples {
      let gap = 2 * step / Self.mostSamples + 1
      marks = marks.reduce(into: []) {
        if $0.last.map({ $0.step / gap }) != $1.step / gap { $0.append($1) }
      }
    }
    marks.append(ChangeMark(step: step, cause: cause))
  }

  mutating func noteRule(isChanged: Bool, at step: Int) {
    guard isChanged == ruleTurns.count.isMultiple(of: 2) else { return }
    guard ruleTurns.last != step else { return ruleTurns.removeLast(1) }
    if ruleTurns.count == Self.mostSamples {
      // The two closest turns go, which no chart could tell apart.
      let gaps: [Int] = zip(ruleTurns, ruleTurns.dropFirst()).map { $1 - $0 }
      let first: Int = gaps.indices.min { gaps[$0] < gaps[$1] } ?? 0
      ruleTurns.removeSubrange(first...first + 1)
    }
    ruleTurns.append(step)
  }

  func changedStretches(upTo step: Int) -> [ClosedRange<Int>] {
    let turns: [Int] = ruleTurns + [step]
    return stride(from: 0, to: ruleTurns.count, by: 2).map { turns[$0]...turns[$0 + 1] }
  }

  /// Takes the counts after any change.
  mutating func notice(_ census: Census, at step: Int) {
    if census[.sick] > peak.sick { peak = Peak(sick: census[.sick], step: step) }
    if census.isolated > 0 { hasIsolated = true }
    for health in Health.allCases where census[health] > 0 { statesSeen |= 1 << health.rawValue }
  }
}

/// The counts at the end of one step, after its edits.
package struct StepCounts: Equatable, Sendable {
  package var step: Int
  package var census: Census
  package var totalCases: Int
  /// Those of this step alone.
  package var newCases: Int = 0
  package var reproductionNumber: Double?
  /// The dead whose places a birth has filled again.
  package var refilledDead: Int = 0
  /// How often anyone has fallen sick.
  package var totalOnsets: Int = 0
  package var newOnsets: Int = 0
  package var newDead: Int = 0
  package var peak: History.Peak = History.Peak(sick: 0, step: 0)
  package var decimals: Decimals? = nil

  package var totalDead: Int { census[.dead] + refilledDead }
  package var tookOff: Bool { Metric.tookOff(cases: totalCases, among: census.total) }
}

/// A step after the start at which an edit or a setting changed the run.
package struct ChangeMark: Equatable, Sendable {
  package enum Cause: Equatable, Sendable {
    case treatment(Treatment)
    case setting(RuleChange)
  }

  package var step: Int
  /// The first thing done at that step.
  package var cause: Cause
  package var hasOtherCauses: Bool = false
}

/// Counts that a run records only when asked, such as `sick in masked`, thinned as its curve is.
package struct AreaCurves: Equatable, Sendable {
  package struct Row: Equatable, Sendable {
    package let step: Int
    package let values: [Int]
  }

  package private(set) var counts: [Metric] = []
  package private(set) var rows: [Row] = []
  private var spacing: Int = 1

  var byteCount: Int { rows.count * (48 + 8 * counts.count) }

  /// Takes the place of any row for the same step.
  mutating func record(_ values: [Int], of counts: [Metric], at step: Int) {
    if counts != self.counts { self = AreaCurves(counts: counts) }
    if let last: Row = rows.last, last.step == step || !last.step.isMultiple(of: spacing) {
      rows.removeLast()
    }
    if rows.count == History.mostSamples {
      spacing *= 2
      rows = rows.enumerated().filter { $0.offset.isMultiple(of: 2) }.map(\.element)
    }
    rows.append(Row(step: step, values: values))
  }
}
