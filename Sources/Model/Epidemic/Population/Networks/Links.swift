/// The links of one layer. People have the numbers of `GroupLayout.place(ofPerson:)`, and each has some
/// ends of links. An end that leads back to its owner is no link.
protocol Links: AnyObject, Sendable {
  func ends(of person: Int) -> Range<Int>
  func partner(of person: Int, at end: Int) -> Int
  /// The links that they are meant to have.
  func count(of person: Int) -> Int
}

extension Links {
  func count(of person: Int) -> Int { partners(of: person).count }

  func partners(of person: Int) -> [Int] {
    ends(of: person).map { partner(of: person, at: $0) }.filter { $0 != person }
  }
}

/// Links made at random may join someone to themselves, or two people twice. In a small group there are
/// enough of those to matter, so here each has swapped an end with another link.
final class MendedLinks: Links {
  private let partners: [[Int]]

  init(_ made: some Links, among size: Int, _ draws: Draws) {
    var sets = (0..<size).map { Set(made.partners(of: $0)) }
    var loose = (0..<size).flatMap { repeatElement($0, count: made.count(of: $0) - sets[$0].count) }
    var luck = DrawStream(draws)
    while let one = loose.popLast(), !loose.isEmpty {
      loose.swapAt(luck.below(loose.count), loose.count - 1)
      let two = loose.removeLast()
      for _ in 0..<100 {
        let third = luck.below(size)
        guard third != one, !sets[one].contains(third) else { continue }
        let free = sets[third].filter { $0 != two && !sets[two].contains($0) }.sorted()
        guard let fourth = free.dropFirst(luck.below(free.count)).first else { continue }
        for (first, second) in [(third, fourth), (one, third), (two, fourth)] {
          sets[first].formSymmetricDifference([second])
          sets[second].formSymmetricDifference([first])
        }
        break
      }
    }
    partners = sets.map { $0.sorted() }
  }

  func ends(of person: Int) -> Range<Int> { partners[person].indices }
  func partner(of person: Int, at end: Int) -> Int { partners[person][end] }
}
