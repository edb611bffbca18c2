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
      if let subgroups = parameters.subgroups {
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

/// Values for `random`: groups small enough to see, and outbreaks of about 5 to 30 seconds.
struct SuggestedValues {
  private static let sizes: [(people: Int, milliseconds: [Int])] = [
    (144, [500, 750]), (400, [300, 500]), (900, [250, 400]), (2_500, [150, 250]),
    (10_000, [100, 150]), (40_000, [50, 80]), (250_000, [25, 40]),
  ]
  private static let factors: [Int] = [1, 2, 3, 4, 5, 8]

  private let draws: Draws
  private var drawsTaken: Int = 0

  init(seed: UInt64) {
    draws = Draws(key: seed).branch(0)
  }

  /// The group's size always changes, so that asking again visibly does something.
  mutating func propose(in parameters: inout Parameters) {
    let size = pick(from: Self.sizes.filter { $0.people != parameters.groupSize })
    parameters.groupSize = size.people
    parameters.rule.infectionFactor = pick(from: Self.factors)
    parameters.period = Period(microseconds: 1_000 * pick(from: size.milliseconds))
  }

  private mutating func pick<Value>(from values: [Value]) -> Value {
    drawsTaken += 1
    return values[Draws.scale(draws[drawsTaken], to: values.count)]
  }
}
