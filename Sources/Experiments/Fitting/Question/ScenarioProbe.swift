import Commands
import Epidemic
import Scenarios
import Sweep

/// What a few trial values show of a scenario, before the search begins.
struct ScenarioProbe {
  private static let probes: Int = 40

  /// With those marked that take only whole numbers.
  let unknowns: [FittedValue]
  let seed: UInt64
  let largestGroup: Int
  let warnings: [String]

  init(_ experiment: Experiment, unknowns: [FittedValue]) throws(Refusal) {
    var whole: [FittedValue] = unknowns
    for axis in whole.indices { whole[axis].isWhole = whole[axis].mayBeWhole }
    let points: [[Double]] = (0..<Self.probes).map {
      unknowns.indices.map(Draws(key: 0).branch($0).share)
    }
    let probes: [(point: [Double], values: [String])] = points.map { ($0, whole.texts(at: $0)) }
    func script(_ values: [String]) -> Script? { try? experiment.script(for: values) }
    let possible: [(point: [Double], values: [String])] = probes.filter { script($0.values) != nil }
    for axis in whole.indices where whole[axis].isWhole {
      whole[axis].isWhole =
        !possible.isEmpty
        && possible.allSatisfy { point, values in
          var values: [String] = values
          values[axis] = whole[axis].fraction(near: point[axis])
          return script(values) == nil
        }
    }
    self.unknowns = whole

    let scripts: [Script] = (points + [unknowns.map { _ in 1 }]).compactMap {
      script(whole.texts(at: $0))
    }
    // If none is possible, this says why.
    let first: Script =
      if let first: Script = scripts.first { first } else {
        try experiment.script(for: whole.texts(at: unknowns.map { _ in 0.5 }))
      }
    try experiment.checkValuesCount(in: first)
    seed = first.seed ?? experiment.fallbackSeed
    largestGroup = (scripts + [first]).map(\.parameters.groupSize).max() ?? 1
    warnings =
      unknowns.compactMap(\.warning) + first.warnings + first.ruleWarnings
  }
}
