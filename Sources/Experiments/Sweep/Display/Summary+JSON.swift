import Commands

/// The summary for `--json`. Its rows are flat, so that they make a data frame as they are.
extension Summary {
  typealias Members = [(key: String, value: JSON)]

  /// `source` says which runs these are.
  func json(source: Members) -> JSON {
    let rows: [JSON] = rows.map { (row: Row) -> JSON in
      let figures: Members = figures(of: row)
      let names: [String] = combinations.names(beside: figures.map(\.key))
      let values: [JSON] = combinations.values(of: row.combination).map(JSON.string)
      return .object(zip(names, values).map { (key: $0, value: $1) } + figures)
    }
    let own: Members = [
      ("measure", .string(measure)), ("varied", .array(combinations.names.map(JSON.string))),
      ("runs", JSON(runCount)), ("took_off_only", .bool(isOnlyTookOff)),
      ("cut_off", JSON(unfinished)),
      (Omission.noCase.rawValue, JSON(self[.noCase])),
      (Omission.atLimit.rawValue, JSON(self[.atLimit])),
      ("summary", .array(rows)),
    ]
    return .object(source + own)
  }

  private func figures(of row: Row) -> Members {
    func members(_ figures: KeyValuePairs<String, Double?>) -> Members {
      figures.map { (key: $0.key, value: $0.value.map(JSON.number) ?? .null) }
    }
    let spread: Distribution? = row.distribution
    let share =
      row.takeOff.allRuns == 0 ? nil : Double(row.takeOff.runs) / Double(row.takeOff.allRuns)
    var all: Members = [("runs", JSON(spread?.runs ?? 0))]
    all += members([
      "mean": spread?.mean, "median": spread?.median, "low": spread?.band.lowerBound,
      "high": spread?.band.upperBound, "ci_low": spread?.confidence?.lowerBound,
      "ci_high": spread?.confidence?.upperBound, "took_off": share,
    ])
    all += Omission.allCases.filter { $0 != .neverHeld || measuresWait }.map {
      ($0.rawValue, JSON(row[$0]))
    }
    guard combinations.isComparison else { return all }
    let estimate: MeanEstimate? = row.difference?.estimate
    all.append(("pairs", row.difference.map { JSON($0.pairs) } ?? .null))
    return all
      + members([
        "difference": estimate?.mean, "difference_ci_low": estimate?.confidence?.lowerBound,
        "difference_ci_high": estimate?.confidence?.upperBound, "change": row.difference?.change,
      ])
  }
}
