/// People with given numbers of links, joined at random. Nothing is stored for a person: they are ranked by
/// their links through one shuffle, which numbers their ends, and the ends are paired through another.
final class PairedLinks: Links {
  /// For each number of links that anyone has: that number, the first rank with it, and that rank's first end.
  private let sizes: [Int]
  private let firstRanks: [Int]
  private let firstEnds: [Int]
  private let ranks: Shuffle
  private let pairs: Shuffle
  /// Of an odd number, the last is left out.
  private let pairedEnds: Int

  init(shares: [Double], among size: Int, _ draws: Draws) {
    var luck = DrawStream(draws.branch(0))
    var groups: [(links: Int, rank: Int, end: Int)] = []
    var rank = 0
    var end = 0
    for links in shares.indices {
      let people = luck.binomial(size - rank, shares[links] / shares[links...].reduce(0, +))
      if people > 0 { groups.append((links, rank, end)) }
      rank += people
      end += people * links
    }
    sizes = groups.map(\.links)
    firstRanks = groups.map(\.rank)
    firstEnds = groups.map(\.end)
    pairedEnds = end & ~1
    ranks = Shuffle(size, draws.branch(1))
    pairs = Shuffle(pairedEnds, draws.branch(2))
  }

  @inline(__always)
  func ends(of person: Int) -> Range<Int> {
    let rank = ranks[person]
    let group = firstRanks.lastIndex(atMost: rank)
    let first = firstEnds[group] &+ (rank &- firstRanks[group]) &* sizes[group]
    return Range(uncheckedBounds: (first, first &+ sizes[group]))
  }

  @inline(__always)
  func partner(of person: Int, at end: Int) -> Int {
    end < pairedEnds ? owner(of: pairs.origin(of: pairs[end] ^ 1)) : person
  }

  func count(of person: Int) -> Int { ends(of: person).count }

  @inline(__always)
  private func owner(of end: Int) -> Int {
    let group = firstEnds.lastIndex(atMost: end)
    return ranks.origin(of: firstRanks[group] &+ (end &- firstEnds[group]) / sizes[group])
  }
}
