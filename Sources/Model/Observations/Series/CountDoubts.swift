import Commands

/// Signs that counts are not what they are taken for.
struct CountDoubts {
  let points: [DataSet.Point]
  let options: DataOptions

  private var falls: [(before: DataSet.Point, after: DataSet.Point)] {
    zip(points, points.dropFirst()).filter { $1.value < $0.value }
  }

  /// A total is corrected now and then, and by little.
  static func couldBeATotal(_ values: [Double]) -> Bool {
    zip(values, values.dropFirst()).count { $1 < $0 } <= max(1, values.count / 5)
      && 2 * (values.last ?? 0) >= values.max() ?? 0
  }

  /// Why no fit or overlay can take them as counts of this kind.
  func objection(to kind: CountKind) -> String? {
    if kind == .total, !Self.couldBeATotal(points.map(\.value)), let fall = falls.first {
      return
        "It falls at step \(fall.after.step), and too far or too often for a total. If it counts "
        + "what is new, use \(options.spelling(.count, "new_cases")) or \(options.spelling(.count, "new_dead"))."
    }
    guard kind == .new, options.gaps == nil, hasRegularZeros else { return nil }
    return
      "Its zeros repeat regularly. Add \(options.spelling(.gaps, "zeros")) if they stand for no "
      + "report, or \(options.spelling(.gaps, "covered")) if there were no cases."
  }

  /// For a total.
  var aboutCorrections: String? {
    guard let (before, after) = falls.first else { return nil }
    return "The total falls at step \(after.step), from \(before.text) to \(after.text)"
      + (falls.count > 1 ? ", and at \((falls.count - 1).counting("more step"))" : "")
      + ". That is taken as a correction."
  }

  /// Some agencies write 0 on the days when they do not report.
  private var hasRegularZeros: Bool {
    let reported = points.indices.filter { points[$0].value > 0 }
    let rhythm = Rhythm(reported.map { points[$0].step })
    // Small counts are 0 by chance.
    let lumps = reported.indices.dropFirst().count {
      reported[$0] - reported[$0 - 1] > 1 && points[reported[$0]].value >= 20
        && rhythm.isRegular($0)
    }
    return lumps >= 3
  }
}
