import Commands

extension FittedCurve {
  private static let columns: [String] = ["step", "mean", "median", "low", "high"]

  /// What `--curves` writes.
  var table: String {
    let rows: [[String]] = steps.enumerated().map { [String($0)] + $1.figures.map(\.rough) }
    return ([Self.columns] + rows).map { $0.joined(separator: ",") + "\n" }.joined()
  }

  var json: JSON {
    .array(
      steps.enumerated().map { offset, step in
        .object(
          Array(
            zip(Self.columns, [JSON(offset)] + step.figures.map { .number(Double($0.rough) ?? $0) })
          ))
      })
  }
}

extension FittedCurve.Step {
  fileprivate var figures: [Double] { [mean, median, band.lowerBound, band.upperBound] }
}
