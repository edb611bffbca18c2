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
    let slack: Int = max(1, gap(place) / 4)
    return Self.neighbours.map { place + $0 }.filter(steps.indices.dropFirst().contains).map {
      gap($0) > 1 && abs(gap($0) - gap(place)) <= slack
    }
  }

  private func recursWeekly(_ place: Int) -> [Bool] {
    guard gap(place) < 7 else { return [] }
    // Single days that are missing at random would often be within a day of a pattern.
    let slack: Int = gap(place) > 2 ? 1 : 0
    func around(_ step: Int) -> ClosedRange<Int> { step - slack...step + slack }
    return Self.neighbours.compactMap { (weeks: Int) -> Bool? in
      let start: Int = steps[place - 1] + 7 * weeks
      let end: Int = start + gap(place)
      guard start >= steps[0], end <= steps[steps.count - 1] else { return nil }
      let (starts, ends): (ClosedRange<Int>, ClosedRange<Int>) = (around(start), around(end))
      return ends.contains { (step: Int) -> Bool in
        guard let other: Int = places[step], other > 0 else { return false }
        return gap(other) > 1 && starts.contains(steps[other - 1])
      }
    }
  }
}
