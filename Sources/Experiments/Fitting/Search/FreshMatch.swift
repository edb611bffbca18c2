/// How near the data come to the mean of fresh runs with the best values. Those runs have not seen the data, so no
/// luck flatters them.
struct FreshMatch {
  /// The step of the first row at which they come nearest.
  let from: Int
  /// The root of the mean squared difference there.
  let error: Double

  /// `paths` have their offsets from the last of `froms`.
  init(of paths: [ReportedPath], against target: FitTarget, froms: ClosedRange<Int>) {
    let span: Int = target.usualSpan
    let outbreaks: [ReportedPath] = paths.filter { path in
      path.values.indices.contains {
        10 * target.count(in: path, over: $0 + path.firstOffset - span + 1...$0 + path.firstOffset)
          >= target.highest
      }
    }
    let kept: [ReportedPath] = outbreaks.isEmpty ? paths : outbreaks
    let sums: [Double] = kept[0].values.indices.map { step in
      kept.reduce(0) { $0 + $1.values[step] }
    }
    let mean: ReportedPath = ReportedPath(
      firstOffset: kept[0].firstOffset, values: sums.map { $0 / Double(kept.count) })

    let errors: [(error: Double, from: Int)] = froms.map { from in
      let squares: Double = zip(target.offsets, target.data.points).reduce(0) { sum, row in
        let end: Int = row.0 + from - froms.upperBound
        let own: Double =
          target.isTotal
          ? target.values[0] + mean[end] - mean[target.offsets[0] + from - froms.upperBound]
          : target.count(in: mean, over: end - row.1.span + 1...end)
        return sum + (own - row.1.value) * (own - row.1.value)
      }
      return ((squares / Double(target.values.count)).squareRoot(), from)
    }
    (error, from) = errors.min { $0.error < $1.error } ?? (0, froms.lowerBound)
  }
}
