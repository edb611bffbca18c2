import Commands
import Exports

/// Every way to take one value from each variation, numbered from 0, the last changing fastest.
struct Combinations: Sendable {
  static let scenarioName: String = "scenario"

  let variations: [Variation]
  let count: Int
  /// Whether the first variation is of scenario files, of which the first is the baseline.
  let isComparison: Bool

  init(_ variations: [Variation], isComparison: Bool = false) throws(Refusal) {
    self.isComparison = isComparison
    var count: Int = 1
    for variation in variations {
      count *= variation.values.count
      guard count <= SweepPlan.mostCombinations else { throw SweepPlan.tooManyValues }
    }
    (self.variations, self.count) = (variations, count)
  }

  var names: [String] { variations.map(\.name) }

  /// Those of `--vary` alone.
  var variedNames: [String] { Array(names.dropFirst(isComparison ? 1 : 0)) }

  private var perScenario: Int { isComparison ? count / variations[0].values.count : count }

  /// Counted from 0.
  func scenario(of combination: Int) -> Int { combination / perScenario }

  /// The first scenario's combination with the same values.
  func baseline(of combination: Int) -> Int { combination % perScenario }

  /// The same combinations, with scenarios named as in a figure.
  var forFigures: Combinations {
    guard isComparison else { return self }
    let scenarios: Variation = Variation(name: names[0], values: variations[0].values.asFigureNames)
    return (try? Combinations([scenarios] + variations.dropFirst(), isComparison: true)) ?? self
  }

  /// For a legend, less the variation that runs across. A scenario's name needs no `scenario=`.
  func label(of combination: Int, without across: Int? = nil) -> String {
    zip(values(of: combination), assignments(of: combination)).enumerated()
      .filter { $0.offset != across }
      .map { isComparison && $0 == 0 ? $1.0 : $1.1 }.joined(separator: " ")
  }

  /// The names, kept apart from those of a file's other columns.
  func names(beside columns: [String]) -> [String] {
    names.map { columns.contains($0) ? $0 + "_value" : $0 }
  }

  /// A value for each variation.
  func values(of combination: Int) -> [String] {
    var rest: Int = combination
    return variations.reversed().map { variation in
      defer { rest /= variation.values.count }
      return variation.values[rest % variation.values.count]
    }.reversed()
  }

  /// `name=value` for each variation.
  func assignments(of combination: Int) -> [String] {
    zip(names, values(of: combination)).map { "\($0)=\($1)" }
  }
}
