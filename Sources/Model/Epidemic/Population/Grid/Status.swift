/// The figures of one moment of a run.
package struct Status: Equatable, Sendable {
  package struct Tag: Equatable, Sendable {
    package let name: String
    /// It has decimals in the equations.
    package let number: Double

    package var count: Int { Int(number + 0.5) }
  }

  package var layout: GroupLayout
  package var seed: UInt64
  package var rule: Rule
  /// The rule with which the first step was taken.
  package var startingRule: Rule
  /// What the table of metrics reads.
  package var sample: StepCounts
  /// Someone infected twice counts once here, and twice in `totalCases`.
  package var everInfected: Int = 0
  package var canChange: Bool = false
  /// A grid knows of none: its run fills this in.
  package var pendingEdits: Int = 0
  /// The states that the rule or an edit has brought into this run.
  package var statesInPlay: Set<Health> = [.healthy, .sick]
  /// What `r0` comes to, with scalings and with only the contacts that are made.
  package var r0InForce: Double? = nil
  package var canGoOnForever: Bool = false
  package var stepsOverCapacity: Int = 0
  package var usesIsolation: Bool = false
  package var tags: [Tag] = []
  package var variants: [Tag] = []
  /// Of the model's own states and stocks.
  package var ownCounts: [Tag] = []
  package var usesBirths: Bool = false

  /// The status of a group in which nothing has happened yet.
  package init(layout: GroupLayout, seed: UInt64, rule: Rule) {
    self.layout = layout
    self.seed = seed
    self.rule = rule
    startingRule = rule
    sample = StepCounts(step: 0, census: Census([.healthy: layout.size]), totalCases: 0)
  }

  package var step: Int { sample.step }
  package var census: Census { sample.census }
  package var totalCases: Int { sample.totalCases }
  /// With those whose places a birth has filled again.
  package var totalDead: Int { sample.totalDead }
  package var peak: History.Peak { sample.peak }
  /// The cases that one sick person causes over a whole illness, at the recent rate.
  package var reproductionNumber: Double? { sample.reproductionNumber }

  package var capacity: Int? { rule.capacity?.count(inGroupOf: layout.size) }

  package var statesInOrder: [Health] { Health.allCases.filter(statesInPlay.contains) }

  package var looksInOrder: [DisplayState] {
    statesInOrder.flatMap {
      $0 == .sick && usesIsolation ? [.sick, .isolated] : [DisplayState($0)]
    }
  }

  package func count(of look: DisplayState) -> Int { census.count(of: look) }

  /// Whether anything would happen if time moved.
  package var canAdvance: Bool { canChange || pendingEdits > 0 }

  package func state(isPaused: Bool) -> RunState {
    guard canAdvance else { return totalCases == 0 ? .waiting : .over }
    return isPaused ? .paused : .running
  }
}

package enum RunState: String, Sendable {
  case waiting, over, paused, running
}
