import Commands
import Epidemic

/// How many steps each count of new cases covers, up to its own.
///
/// Where gaps are regular, as over weekends, the next count holds their cases. A lone gap is a
/// report that was lost, and its cases with it.
struct Coverage {
  let spans: [Int]
  private(set) var warnings: [String] = []

  /// - Parameter steps: Those that have a report, rising.
  /// - Parameter interval: The steps between the closest rows, with a count or not.
  init(of steps: [Int], interval: Int, options: DataOptions) {
    guard options.gaps != .unobserved else {
      spans = steps.map { _ in interval }
      return
    }
    let rhythm = Rhythm(steps)
    let covered = steps.indices.map {
      $0 > 0 && (options.gaps != nil || rhythm.isRegular($0)) ? rhythm.gap($0) : nil
    }
    let earlier = Self.carried(covered)
    let later: [Int?] = Self.carried(covered.reversed()).reversed()
    spans = steps.indices.map { place in
      if let gap = covered[place] { return gap }
      // It covers what is usual for its day of the week, or else for its neighbours.
      let alike = rhythm.sameWeekday(as: place).compactMap { covered[$0] }.sorted()
      let usual =
        alike.isEmpty
        ? [earlier[place], later[place]].compactMap { $0 }.min() ?? interval
        : alike[(alike.count - 1) / 2]
      return place == 0 ? usual : min(usual, rhythm.gap(place))
    }
    guard options.gaps == nil else { return }
    noteRegularGaps(interval: interval, options: options)
    noteLoneGaps(among: steps, options: options)
  }

  /// With each `nil` replaced by the last value before it.
  private static func carried(_ values: [Int?]) -> [Int?] {
    values.reduce(into: []) { $0.append($1 ?? $0.last ?? nil) }
  }

  private mutating func noteRegularGaps(interval: Int, options: DataOptions) {
    guard let least = spans.min(), let most = spans.max(), most > interval else { return }
    warnings.append(
      "Its gaps repeat regularly, so the count after each is taken to cover it: a count covers "
        + (least < most ? "\(least) to " : "") + "\(most.counting("step")). Add "
        + "\(options.spelling(.gaps, "unobserved")) if each covers only \(interval.counting("step"))."
    )
  }

  private mutating func noteLoneGaps(among steps: [Int], options: DataOptions) {
    let lone: [(first: Int, last: Int)] = steps.indices.dropFirst()
      .map { (steps[$0 - 1] + 1, steps[$0] - spans[$0]) }.filter { $0.first <= $0.last }
    guard let (first, last) = lone.first else { return }
    warnings.append(
      "The lone gap at \(first == last ? "step \(first)" : "steps \(first) to \(last)") is taken as unobserved"
        + (lone.count > 1 ? ", with \((lone.count - 1).grouped) more" : "")
        + ". Add \(options.spelling(.gaps, "covered")) if the next count holds its cases.")
  }
}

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
  func objection(to kind: Metric.Kind) -> String? {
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

/// Which of the gaps between some steps repeat regularly, give or take a day. A gap goes by the
/// place of the step that ends it.
struct Rhythm {
  private static let neighbours: [Int] = [-3, -2, -1, 1, 2, 3]

  private let steps: [Int]
  private let places: [Int: Int]

  /// The steps must rise.
  init(_ steps: [Int]) {
    self.steps = steps
    places = Dictionary(uniqueKeysWithValues: zip(steps, steps.indices))
  }

  func gap(_ place: Int) -> Int { steps[place] - steps[place - 1] }

  /// Like the gaps next to it, as for weekly counts, or like those a week away, as for weekends.
  func isRegular(_ place: Int) -> Bool {
    place > 0
      && (gap(place) == 1 || Self.mostly(isLikeItsNeighbours(place))
        || Self.mostly(recursWeekly(place)))
  }

  /// The places of the steps on the same day of the weeks around.
  func sameWeekday(as place: Int) -> [Int] {
    Self.neighbours.compactMap { places[steps[place] + 7 * $0] }
  }

  /// Half is enough, so that reports may change from daily to weekly.
  private static func mostly(_ answers: [Bool]) -> Bool {
    !answers.isEmpty && answers.count { $0 } >= max(min(2, answers.count), (answers.count + 1) / 2)
  }

  private func isLikeItsNeighbours(_ place: Int) -> [Bool] {
    // Months, and their halves, differ by more than a day.
    let slack = max(1, gap(place) / 4)
    return Self.neighbours.map { place + $0 }.filter(steps.indices.dropFirst().contains).map {
      gap($0) > 1 && abs(gap($0) - gap(place)) <= slack
    }
  }

  private func recursWeekly(_ place: Int) -> [Bool] {
    guard gap(place) < 7 else { return [] }
    // Single days that are missing at random would often be within a day of a pattern.
    let slack = gap(place) > 2 ? 1 : 0
    func around(_ step: Int) -> ClosedRange<Int> { step - slack...step + slack }
    return Self.neighbours.compactMap { (weeks: Int) -> Bool? in
      let start = steps[place - 1] + 7 * weeks
      let end = start + gap(place)
      guard start >= steps[0], end <= steps[steps.count - 1] else { return nil }
      let starts = around(start)
      let ends = around(end)
      return ends.contains { step in
        guard let other = places[step], other > 0 else { return false }
        return gap(other) > 1 && starts.contains(steps[other - 1])
      }
    }
  }
}
