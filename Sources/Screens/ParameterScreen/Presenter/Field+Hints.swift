import Commands
import Epidemic

extension Field {
  var following: [Field] { Array(Self.allCases.drop { $0 != self }.dropFirst()) }
  var previous: Field? { Self.allCases.prefix { $0 != self }.last }

  var range: String {
    switch self {
    case .groupSize: "1 to \(GroupLayout.sizes.upperBound.grouped) people, such as 400 or 2.5M"
    case .infectionFactor: "1 to \(Rule.infectionFactors.upperBound.grouped); more spreads faster"
    case .period: "1 ms to 1 hour, such as 0.5 or 250ms"
    }
  }

  func hint(for parameters: Parameters) -> String {
    switch self {
    case .groupSize:
      if let subgroups: Subgroups = parameters.subgroups {
        return "among " + subgroups.members.count.counting("subgroup")
      }
      let layout = GroupLayout(size: parameters.groupSize)
      return "\(layout.rows.counting("row")) × \(layout.columns.counting("column"))"
    case .infectionFactor:
      let rule = parameters.rule
      let neighbours = 8
      let most =
        rule.travel == .never ? min(rule.infectionFactor, neighbours) : rule.infectionFactor
      return "one infects up to \(most.grouped) a step"
    case .period:
      return "time between recalculations"
    }
  }
}
