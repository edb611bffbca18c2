/// What a chart shows beside the runs.
package struct Overlays: Equatable, Sendable {
  package static let mostCounts: Int = 4

  package struct Reported: Equatable, Sendable {
    package let name: String
    package let spans: [Int]

    package init(name: String, spans: [Int]) {
      self.name = name
      self.spans = spans
    }
  }

  /// Counts from a real outbreak.
  package struct Observed: Equatable, Sendable {
    package let name: String
    /// What they count, as `chart` names it.
    package let curve: String
    package let steps: [Int]
    package let values: [Double]
    /// For what is new, whose values are those of one step: the steps that each count covers, and a
    /// name that does not say it was divided by them.
    package var reported: Reported? = nil

    package init(name: String, curve: String, steps: [Int], values: [Double]) {
      (self.name, self.curve, self.steps, self.values) = (name, curve, steps, values)
    }
  }

  package var hasTextbook: Bool = false
  package var observed: [Observed] = []
  /// Those of a scenario go when another is opened.
  var areFromScenario: Bool = false

  /// Whether there are any that the user added, which stay.
  package var areOwn: Bool { !areFromScenario && self != Overlays() }

  package init() {}
}
