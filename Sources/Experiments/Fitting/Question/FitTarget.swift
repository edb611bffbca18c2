import Commands
import Observations

/// The data, and how far a simulated curve is from them.
struct FitTarget: Sendable {
  struct Match: Sendable {
    /// The root of the mean squared difference, in people.
    let error: Double
    /// The step of the first row.
    let from: Int
  }

  private static let longestSpan: Int = 10_000

  let data: DataSet
  /// The steps that the first row may have.
  let froms: ClosedRange<Int>
  /// For each point, the steps since the first row.
  let offsets: [Int]
  let values: [Double]
  let highest: Double

  /// The last step that can matter.
  var horizon: Int { froms.upperBound + offsets[offsets.count - 1] }

  init(_ data: DataSet, from: Int?, unknowns: Int) throws(Refusal) {
    self.data = data
    offsets = data.points.map { $0.step - (from ?? 0) }
    values = data.points.map(\.value)
    highest = values.max() ?? 0
    let span: Int = offsets[offsets.count - 1]
    froms = from.map { $0...$0 } ?? -min(span / 2, 100)...min(max(30, 2 * span), 200)
    let needed: Int = unknowns + (from == nil ? 2 : 1)
    guard values.count >= needed else {
      throw Refusal(
        "\(data.name) has \(values.count.counting("count")), and this fit needs at least \(needed). "
          + "Use more rows, or vary fewer names.")
    }
    guard highest > 0 else {
      throw Refusal(
        "Every count in \(data.name) is 0, which leaves nothing to fit. Check the column.")
    }
    guard (0...Self.longestSpan).contains(horizon) else {
      throw Refusal(
        "A fit covers steps 0 to \(Self.longestSpan.grouped), and \(data.name) could end at step "
          + "\(horizon.grouped). Use fewer rows, or another --from.")
    }
  }

  /// Slides the data along a curve to where they fit best. The curve is 0 before step 0, and keeps
  /// its last value.
  func match(_ curve: [Double], within range: ClosedRange<Int>? = nil) -> Match {
    let froms: ClosedRange<Int> = range ?? froms
    var (least, best): (Double, Int) = (.infinity, froms.lowerBound)
    for from in froms {
      var (squares, index): (Double, Int) = (0, 0)
      while index < values.count, squares < least {
        let step: Int = from + offsets[index]
        let miss: Double = values[index] - (step < 0 ? 0 : curve[min(step, curve.count - 1)])
        squares += miss * miss
        index += 1
      }
      if squares < least { (least, best) = (squares, from) }
    }
    return Match(error: (least / Double(values.count)).squareRoot(), from: best)
  }
}
