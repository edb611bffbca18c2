import Commands
import Epidemic
import Observations

/// The data, as a fit sees them. An offset is a number of steps after their first row.
struct FitTarget: Sendable {
  /// One count that the likelihood weighs. For a total, it is the rise since the row before.
  struct Row: Sendable {
    /// The offsets that it covers.
    let offsets: ClosedRange<Int>
    let value: Double
  }

  private static let longestSpan: Int = 10_000

  let data: DataSet
  /// The steps that the first row may have.
  let froms: ClosedRange<Int>
  /// For each point of the data.
  let offsets: [Int]
  let values: [Double]
  let rows: [Row]
  let highest: Double

  var lastOffset: Int { offsets[offsets.count - 1] }
  var isTotal: Bool { data.count.kind == .total }
  /// How many steps most rows cover.
  var usualSpan: Int { rows.map(\.offsets.count).sorted()[rows.count / 2] }

  /// What a row that covers some offsets would count in a run.
  func count(in path: ReportedPath, over offsets: ClosedRange<Int>) -> Double {
    max(0, path[offsets.upperBound] - (data.count.flow == nil ? 0 : path[offsets.lowerBound - 1]))
  }

  init(_ data: DataSet, from: Int?, unknowns: Int) throws(Refusal) {
    self.data = data
    offsets = data.points.map { $0.step - data.origin }
    values = data.points.map(\.value)
    if data.count.kind != .total {
      rows = zip(offsets, data.points).map { Row(offsets: $0 - $1.span + 1...$0, value: $1.value) }
    } else {
      // A total that falls has been corrected, which says nothing of what was new.
      rows = zip(zip(offsets, values), zip(offsets, values).dropFirst())
        .map { Row(offsets: $0.0 + 1...$1.0, value: $1.1 - $0.1) }.filter { $0.value >= 0 }
    }
    highest = rows.map(\.value).max() ?? 0
    let span = offsets[offsets.count - 1]
    froms = from.map { $0...$0 } ?? -min(span / 2, 100)...min(max(30, 2 * span), 200)

    let needed = unknowns + (from == nil ? 2 : 1) + values.count - rows.count
    guard values.count >= needed else {
      throw Refusal(
        "\(data.name) has \(values.count.counting("count")), and this fit needs at least \(needed). "
          + "Use more rows, or vary fewer names.")
    }
    guard highest > 0 else {
      throw Refusal(
        (values.max() == 0
          ? "Every count in \(data.name) is 0" : "The total in \(data.name) never rises")
          + ", which leaves nothing to fit. Check the column.")
    }
    guard case let end = froms.upperBound + span, (0...Self.longestSpan).contains(end),
      span <= Self.longestSpan
    else {
      throw Refusal(
        "A fit covers steps 0 to \(Self.longestSpan.grouped), and \(data.name) could run from step "
          + "\(froms.upperBound.grouped) to \((froms.upperBound + span).grouped). Use fewer rows, or another --from."
      )
    }
  }
}
