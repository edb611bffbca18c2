/// Everyone in a household is linked. Households follow one another along a path through each box, or else
/// along a shuffle of the whole group. Their sizes repeat one pattern, so nothing is stored for a person.
final class HouseholdLinks: Links {
  private static let mostInPattern: Int = 10_000

  private let layout: GroupLayout
  private let scattering: Shuffle?
  /// Where each household of the pattern starts, and then the pattern's length.
  private let starts: [Int]

  init(_ shares: [Chance], in layout: GroupLayout, sitTogether: Bool, _ draws: Draws) {
    self.layout = layout
    scattering = sitTogether ? nil : Shuffle(layout.size, draws.branch(1))
    let count = shares.contains(.always) ? 1 : min(max(layout.size, 100), Self.mostInPattern)
    let below = shares.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1.billionths) }
    let order = Shuffle(count, draws.branch(0))
    starts = (0..<count).reduce(into: [0]) { starts, household in
      let size = below.lastIndex(
        atMost: (2 * order[household] + 1) * below[shares.count] / (2 * count))
      starts.append(starts[household] + size)
    }
  }

  /// They are positions along the path or the shuffle. A household is cut short at the end of a box.
  func ends(of person: Int) -> Range<Int> {
    let box = layout.box(ofPerson: person)
    let position = scattering?[person] ?? box.positionOnPath(of: person)
    let all = scattering == nil ? box.first..<box.first + box.size : 0..<layout.size
    let inPattern = (position - all.lowerBound) % starts[starts.count - 1]
    let household = starts.lastIndex(atMost: inPattern)
    let start = position - inPattern
    return (start + starts[household]..<start + starts[household + 1]).clamped(to: all)
  }

  func partner(of person: Int, at end: Int) -> Int {
    scattering?.origin(of: end) ?? layout.box(ofPerson: person).person(onPathAt: end)
  }

  func count(of person: Int) -> Int { ends(of: person).count - 1 }
}

/// A small world. People stand in a ring along the path through the boxes, and link forward to those who come
/// next. A link that is rewired goes instead to where a shuffle sends it, so its far end can find it too.
final class RingLinks: Links {
  private let layout: GroupLayout
  private let rewiring: DrawThreshold
  private let draws: Draws
  /// One for each distance along the ring.
  private let shuffles: [Shuffle]

  init(links: Int, rewire: Chance, in layout: GroupLayout, _ draws: Draws) {
    self.layout = layout
    self.draws = draws.branch(0)
    rewiring = DrawThreshold(rewire)
    shuffles = (0..<links / 2).map { Shuffle(layout.size, draws.branch($0 + 1)) }
  }

  /// Three for each distance: forward, from behind, and from afar.
  func ends(of person: Int) -> Range<Int> { 0..<3 * shuffles.count }

  func partner(of person: Int, at end: Int) -> Int {
    let (index, way) = end.quotientAndRemainder(dividingBy: 3)
    let own = layout.box(ofPerson: person).positionOnPath(of: person)
    func isRewired(from position: Int) -> Bool {
      rewiring.happens(draws[position * shuffles.count + index])
    }
    var other: Int
    if way == 0 {
      other = isRewired(from: own) ? shuffles[index][own] : (own + index + 1) % layout.size
    } else {
      other =
        way == 1
        ? (own + layout.size - (index + 1) % layout.size) % layout.size
        : shuffles[index].origin(of: own)
      if isRewired(from: other) == (way == 1) { other = own }
    }
    return layout.box(ofPerson: other).person(onPathAt: other)
  }
}

/// A path on which those who follow one another sit side by side. It goes to and fro along strips of two rows,
/// and down and up the columns of each. Positions are numbered as people are.
extension SubgroupBoxes.Box {
  fileprivate func positionOnPath(of person: Int) -> Int {
    let (strip, inStrip) = (person - first).quotientAndRemainder(dividingBy: 2 * columns)
    let row = inStrip < columns ? 0 : 1
    let along = turned(inStrip - row * columns, in: strip)
    let tall = tallColumns(in: strip)
    return person - inStrip + (along < tall ? 2 * along + (row ^ along & 1) : tall + along)
  }

  fileprivate func person(onPathAt position: Int) -> Int {
    let (strip, inStrip) = (position - first).quotientAndRemainder(dividingBy: 2 * columns)
    let tall = tallColumns(in: strip)
    guard inStrip < 2 * tall else { return position - tall }
    return position - inStrip + (inStrip ^ inStrip / 2) % 2 * columns
      + turned(inStrip / 2, in: strip)
  }

  /// Those with two people, which are all but in the last strip.
  private func tallColumns(in strip: Int) -> Int {
    min(columns, max(0, size - (2 * strip + 1) * columns))
  }

  /// The last strip goes from the left.
  private func turned(_ column: Int, in strip: Int) -> Int {
    ((size - 1) / (2 * columns) - strip).isMultiple(of: 2) ? column : columns - 1 - column
  }
}
