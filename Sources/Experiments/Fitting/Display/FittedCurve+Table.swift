import Commands

extension FittedCurve {
  private static let columns: [String] = ["step", "mean", "median", "low", "high"]

  /// What `--curves` writes. `from` is the scenario's step at the first row.
  func table(from: Int) -> String {
    let rows: [[String]] = steps.enumerated().map { [String(from + $0)] + $1.figures.map(\.rough) }
    return ([Self.columns] + rows).map { $0.joined(separator: ",") + "\n" }.joined()
  }

  func json(from: Int) -> JSON {
    .array(
      steps.enumerated().map { offset, step in
        .object(
          Array(
            zip(
              Self.columns,
              [JSON(from + offset)] + step.figures.map { .number(Double($0.rough) ?? $0) })
          ))
      })
  }
}

extension FittedCurve.Step {
  fileprivate var figures: [Double] { [mean, median, band.lowerBound, band.upperBound] }
}
