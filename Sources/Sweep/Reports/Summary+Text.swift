import Commands
import Exports

/// The summary as a table, each line ending in a plot of its mean and band on a shared scale.
extension Summary {
  func lines(width: Int, isASCII: Bool) -> [String] {
    let spreads = spreads
    guard let highest = spreads.map({ max($0.spread.mean, $0.spread.band.upperBound) }).max()
    else { return [] }
    func figure(_ value: Double) -> String {
      let tenths = Int((value * 10).rounded())
      return highest < 1_000 ? "\(tenths / 10).\(tenths % 10)" : Int(value.rounded()).grouped
    }
    let table = Self.aligned(
      [plan.variations.map(\.name) + ["runs", "mean", "5%", "95%"]]
        + spreads.map { combination, spread in
          plan.values(of: combination) + [spread.runs.grouped]
            + [spread.mean, spread.band.lowerBound, spread.band.upperBound].map(figure)
        })
    let plot = BandPlot(
      highest: highest, width: min(max(width - table[0].count - 3, 20), 70), isASCII: isASCII)
    let strips = [plot.scale] + spreads.map { plot.strip(for: $0.spread) }
    return ["\(measure.name): the mean, and the band from 5% to 95% of the runs"]
      + zip(table, strips).map { $0 + "  " + $1 }
  }

  private static func aligned(_ rows: [[String]]) -> [String] {
    let widths = rows[0].indices.map { column in rows.map { $0[column].count }.max() ?? 0 }
    return rows.map { row in
      zip(row, widths).map { String(repeating: " ", count: $1 - $0.count) + $0 }
        .joined(separator: "  ")
    }
  }
}

/// Strips such as `·····├──●─┤`, from 0 at the left to the highest value at the right.
private struct BandPlot {
  let highest: Double
  let width: Int
  let isASCII: Bool

  var scale: String {
    let end = Int(top).grouped
    return "0" + String(repeating: " ", count: max(1, width - 1 - end.count)) + end
  }

  func strip(for spread: Spread) -> String {
    let (low, high) = (column(spread.band.lowerBound), column(spread.band.upperBound))
    let mean = column(spread.mean)
    return String(
      (0...max(high, mean)).map { column -> Character in
        switch column {
        case mean: isASCII ? "O" : "●"
        case low: isASCII ? "[" : "├"
        case high: isASCII ? "]" : "┤"
        case low...high: isASCII ? "-" : "─"
        default: isASCII ? "." : "·"
        }
      })
  }

  private var top: Double { max(1, highest.rounded()) }

  private func column(_ value: Double) -> Int {
    Int((min(value / top, 1) * Double(width - 1)).rounded())
  }
}
