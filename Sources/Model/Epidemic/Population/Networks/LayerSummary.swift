/// What one layer's links are like.
package struct LayerSummary: Sendable {
  /// In a larger group the figures are those of a sample, and components are not counted.
  private static let mostCounted: Int = 10_000_000

  /// The mean of people's links, and their standard deviation.
  package let mean: Double
  package let spread: Double
  /// The mean share of the pairs of someone's partners who are linked too. In a large group it is a sample's.
  package let clustering: Double
  package let largestComponent: Int?

  package init(of layer: Int, in network: Network, monitor: WorkMonitor) throws(EpidemicError) {
    let size = network.size
    let links = network.layers[layer]
    let isWhole = size <= Self.mostCounted
    let counted = isWhole ? size : 1_000_000
    let order = Shuffle(size, Draws(key: 0))
    var components = Components(isWhole ? size : 0)
    var sum = 0.0
    var squares = 0.0
    for turn in 0..<counted {
      if turn.isMultiple(of: 1_024) { try monitor.report(Double(turn) / Double(counted)) }
      let person = isWhole ? turn : order[turn]
      let partners = links.partners(of: person)
      sum += Double(partners.count)
      squares += Double(partners.count * partners.count)
      for partner in partners where isWhole && partner < person { components.join(person, partner) }
    }
    mean = sum / Double(counted)
    spread = max(0, squares / Double(counted) - mean * mean).squareRoot()
    largestComponent = components.largest

    // Someone's clustering costs their partners' links, and the mean of those is the mean square.
    let sampled = min(size, max(500, min(100_000, Int(2e7 * Double(counted) / max(1, squares)))))
    var closed = 0.0
    for turn in 0..<sampled {
      try monitor.check()
      let partners = Set(links.partners(of: order[turn]))
      let joined = partners.reduce(0) { $0 + partners.intersection(links.partners(of: $1)).count }
      closed += Double(joined) / Double(max(1, partners.count * (partners.count - 1)))
    }
    clustering = closed / Double(sampled)
  }
}

private struct Components {
  /// For each person, another of their component. For the one who stands for it, minus its size.
  private var parents: [Int32]

  init(_ people: Int) {
    parents = Array(repeating: -1, count: people)
  }

  var largest: Int? { parents.min().map { Int(-$0) } }

  mutating func join(_ one: Int, _ two: Int) {
    var kept = root(of: one)
    var joining = root(of: two)
    guard kept != joining else { return }
    if parents[kept] > parents[joining] { swap(&kept, &joining) }
    parents[kept] += parents[joining]
    parents[joining] = Int32(kept)
  }

  private func root(of person: Int) -> Int {
    parents[person] < 0 ? person : root(of: Int(parents[person]))
  }
}
