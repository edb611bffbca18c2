import Commands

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
    let rhythm: Rhythm = Rhythm(steps)
    let covered: [Int?] = steps.indices.map {
      $0 > 0 && (options.gaps != nil || rhythm.isRegular($0)) ? rhythm.gap($0) : nil
    }
    let (earlier, later): ([Int?], [Int?]) = (
      Self.carried(covered), Self.carried(covered.reversed()).reversed()
    )
    spans = steps.indices.map { (place: Int) -> Int in
      if let gap: Int = covered[place] { return gap }
      // It covers what is usual for its day of the week, or else for its neighbours.
      let alike: [Int] = rhythm.sameWeekday(as: place).compactMap { covered[$0] }.sorted()
      let usual: Int =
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
    guard let least: Int = spans.min(), let most: Int = spans.max(), most > interval else { return }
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
