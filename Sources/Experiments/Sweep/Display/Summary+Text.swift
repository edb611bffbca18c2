import Commands

/// The summary as a table, each line ending in a plot of its mean and band on a shared scale. A
/// comparison has a second table, of differences.
extension Summary {
  func lines(width: Int, isASCII: Bool) -> [String] {
    let rows: [Row] = rows
    guard !rows.isEmpty else { return [] }
    let highest: Double = rows.compactMap(\.distribution?.highest).max() ?? 0
    let showsTakeOff: Bool = isOnlyTookOff || rows.contains(where: \.takeOff.isSplit)
    let omissions = Omission.allCases.filter { self[$0] > 0 }
    let heading: [String] =
      combinations.names + ["runs", "mean", "5%", "95%", "ci_low", "ci_high"]
      + (showsTakeOff ? ["took_off"] : []) + omissions.map(\.rawValue)
    let cells: [[String]] = rows.map { (row: Row) -> [String] in
      let spread: Distribution? = row.distribution
      let figures: [Double?] = [
        spread?.mean, spread?.band.lowerBound, spread?.band.upperBound,
        spread?.confidence?.lowerBound, spread?.confidence?.upperBound,
      ]
      var cells: [String] = combinations.values(of: row.combination) + [(spread?.runs ?? 0).grouped]
      cells += figures.map(FigureFormat(largest: highest).text)
      if showsTakeOff {
        cells.append(
          row.takeOff.allRuns == 0 ? "-" : row.takeOff.runs.percent(of: row.takeOff.allRuns))
      }
      return cells + omissions.map { row[$0].grouped }
    }
    let table: [String] = ([heading] + cells).aligned()
    let plot: BandPlot = BandPlot(
      highest: highest, width: min(max(width - table[0].count - 3, 12), 70), isASCII: isASCII)
    let strips: [String?] = [plot.scale] + rows.map { $0.distribution.map(plot.strip) }
    let notes: [String?] =
      [
        "ci_low to ci_high is the 95% confidence interval of the mean.", tookOffNote,
        showsTakeOff ? TakeOff.meaning : nil,
        unfinishedNote.map { $0 + " For the whole outbreak, end with 'finish'." },
      ] + omissions.map(note)
    let body: [String] = zip(table, strips).map { $0 + ($1.map { "  " + $0 } ?? "") }
    return ["\(measure): the mean, and the band from 5% to 95% of the runs"] + body
      + notes.compactMap { $0 } + differenceLines(of: rows)
  }

  /// Leaving runs out also leaves out the outbreaks that a scenario prevented.
  var pairingNote: String? {
    if isOnlyTookOff {
      return "A pair counts if both runs took off, so prevented outbreaks are left out."
    }
    return self[.noCase] > 0 ? "A pair counts if both runs had a case." : nil
  }

  private func differenceLines(of rows: [Row]) -> [String] {
    guard combinations.isComparison else { return [] }
    let baseline: String = combinations.variations[0].values[0]
    let others: [Row] = rows.filter { combinations.scenario(of: $0.combination) > 0 }
    guard others.contains(where: { $0.difference != nil }) else {
      return others.isEmpty ? [] : ["No run here has one of \(baseline) to be paired with."]
    }
    let format: FigureFormat = FigureFormat(
      largest: others.compactMap { $0.difference.map { abs($0.estimate.mean) } }.max() ?? 0)
    let heading: [String] =
      combinations.names + ["pairs", "difference", "ci_low", "ci_high", "change"]
    let cells: [[String]] = others.map { (row: Row) -> [String] in
      let estimate: MeanEstimate? = row.difference?.estimate
      let figures: [Double?] = [
        estimate?.mean, estimate?.confidence?.lowerBound, estimate?.confidence?.upperBound,
      ]
      let change: String? = row.difference?.change.map {
        ($0 > 0 ? "+" : "") + FigureFormat(largest: abs(100 * $0)).text(100 * $0) + "%"
      }
      let pairs: String = (row.difference?.pairs ?? 0).grouped
      return combinations.values(of: row.combination) + [pairs] + figures.map(format.text)
        + [change ?? "-"]
    }
    let notes: [String?] = [
      "A difference below 0 is so many fewer, such as deaths averted.", pairingNote,
    ]
    return ["", "\(measure): the mean difference from \(baseline), paired by seed"]
      + ([heading] + cells).aligned() + notes.compactMap { $0 }
  }
}
