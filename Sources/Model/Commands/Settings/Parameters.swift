import Epidemic

/// What a simulation starts from: the three fields, and the settings that travel with them.
package struct Parameters: Equatable, Sendable {
  package var groupSize: Int
  package var rule: Rule
  package var period: Period
  package var subgroups: Subgroups?

  package init(
    groupSize: Int = 100, rule: Rule = Rule(), period: Period = .standard,
    subgroups: Subgroups? = nil
  ) {
    self.subgroups = subgroups
    self.groupSize = groupSize
    self.rule = rule
    self.period = period
  }

  package var layout: GroupLayout { GroupLayout(size: groupSize, subgroups: subgroups) }

  /// What is not as it would be with the three fields alone.
  package var whatIf: [String] {
    (subgroups.map { [$0.summary] } ?? []) + (rule.model.changesTheDisease ? ["its own model"] : [])
      + rule.layers.map { "network " + $0.name }
      + Setting.changed(in: rule)
  }
}

/// The three values on the parameter screen, in the order that they are asked for.
package enum Field: String, CaseIterable, Sendable {
  case groupSize = "GroupSize"
  case infectionFactor = "InfectionFactor"
  case period = "T"

  package var label: String { rawValue }

  /// The field's value, as text that `read` accepts.
  package func text(in parameters: Parameters) -> String {
    switch self {
    case .groupSize: parameters.groupSize.grouped
    case .infectionFactor: String(parameters.rule.infectionFactor)
    case .period: parameters.period.description
    }
  }

  package func read(_ text: String, into parameters: inout Parameters) throws(Refusal) {
    switch self {
    case .groupSize: parameters.groupSize = try Self.parseGroupSize(text)
    case .infectionFactor: parameters.rule.infectionFactor = try Self.parseInfectionFactor(text)
    case .period: parameters.period = try Period(parsing: text)
    }
  }

  /// Moves to the next round value up or down.
  package func nudge(_ parameters: inout Parameters, up: Bool) {
    switch self {
    case .groupSize:
      parameters.groupSize = ValueFormat.groupSize.nudged(parameters.groupSize, up: up)
    case .infectionFactor:
      parameters.rule.infectionFactor = ValueFormat.factor.nudged(
        parameters.rule.infectionFactor, up: up)
    case .period: parameters.period = parameters.period.nudged(up: up)
    }
  }

  package static func parseGroupSize(_ text: String) throws(Refusal) -> Int {
    try WholeNumber.parse(text, in: GroupLayout.sizes, example: "100 or 2.5M")
  }

  static func parseInfectionFactor(_ text: String) throws(Refusal) -> Int {
    try WholeNumber.parse(text, in: Rule.infectionFactors, example: "3")
  }
}
