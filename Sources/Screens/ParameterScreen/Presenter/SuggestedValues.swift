import Commands
import Epidemic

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
