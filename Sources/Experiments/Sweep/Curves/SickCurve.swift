import Epidemic

/// The sick in one run, at the evenly spaced steps that its history keeps.
struct SickCurve: Sendable {
  /// A power of two.
  let spacing: Int
  let lastStep: Int
  let lastCount: Int
  private let counts: [Int]

  init(_ grid: GridReader) {
    let samples: [StepCounts] = grid.curve
    spacing = samples.count > 2 ? samples[1].step : 1
    (lastStep, lastCount) = (grid.step, grid.census[.sick])
    counts = samples.map { $0.census[.sick] }
  }

  /// For a multiple of `spacing`. A run that has ended keeps its last count.
  subscript(step: Int) -> Int {
    step < lastStep ? counts[step >> spacing.trailingZeroBitCount] : lastCount
  }
}
