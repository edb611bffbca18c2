import Commands

/// Signs that counts are not what they are taken for.
struct CountDoubts {
  let points: [DataSet.Point]
  let options: DataOptions

  private var falls: [(before: DataSet.Point, after: DataSet.Point)] {
    zip(points, points.dropFirst()).filter { $1.value < $0.value }
  }

  /// A total is corrected now and then, and by little.
  private var couldBeATotal: Bool {
    let highest: Double = points.map(\.value).max() ?? 0
    return falls.count <= max(1, points.count / 5) && 2 * points[points.count - 1].value >= highest
  }

  /// For counts that are taken as the sick only because nothing was said.
  func aboutHeading(_ name: String) -> String? {
    let heading: Heading = Heading(name)
    let isTotal: Bool =
      couldBeATotal && (heading.namesRunningTotal || heading.namesDeaths && !heading.namesNew)
    let likely: [String]
    if heading.namesDeaths {
      likely = [isTotal ? "dead" : "new_dead"]
    } else if isTotal {
      likely = ["total_cases"]
    } else if heading.namesNew {
      likely = (heading.namesOnsets ? ["onsets"] : []) + ["new_cases"]
    } else {
      return aboutSteadyRise(name)
    }
    return likely.first(where: DataOptions.counts.map(\.name).contains).map {
      "\(name.quoted) is taken as those who are sick at each step. Its name suggests "
        + "\(options.spelling(.count, $0)): add that, or \(options.spelling(.count, "sick"))."
    }
  }

  private func aboutSteadyRise(_ name: String) -> String? {
    guard points.count >= 20, falls.count <= points.count / 50, couldBeATotal,
      points[0].value < points[points.count - 1].value
    else { return nil }
    return
      "\(name.quoted) is taken as those who are sick at each step, but it rises as a running total does. "
      + "Add \(options.spelling(.count, "total_cases")), or \(options.spelling(.count, "sick"))."
  }

  /// For a total.
  var aboutFalls: String? {
    guard let (before, after) = falls.first else { return nil }
    guard couldBeATotal else {
      return "It falls at step \(after.step), which a total cannot. Is it each day's count?"
    }
    return "The total falls at step \(after.step), from \(before.text) to \(after.text)"
      + (falls.count > 1 ? ", and at \((falls.count - 1).counting("more step"))" : "")
      + ". That is taken as a correction."
  }

  /// For new cases. Some agencies write 0 on the days when they do not report.
  var aboutZeros: String? {
    let reported: [Int] = points.indices.filter { points[$0].value > 0 }
    let rhythm: Rhythm = Rhythm(reported.map { points[$0].step })
    // Small counts are 0 by chance.
    let lumps: Int = reported.indices.dropFirst().count {
      reported[$0] - reported[$0 - 1] > 1 && points[reported[$0]].value >= 20
        && rhythm.isRegular($0)
    }
    guard options.gaps == nil, lumps >= 3 else { return nil }
    return "Its zeros repeat regularly, and are read as no cases. If they stand for no report, "
      + "add \(options.spelling(.gaps, "zeros"))."
  }
}
