/// The links of one run: what a seed makes of its layers. They never change, so any thread may read them.
package final class Network: Sendable {
  package static let mostLayers: Int = 4
  package static let mostPeople: Int = 1_000_000_000
  /// Up to this many people, links are stored, and those that carry a case are shown.
  static let mostDrawn: Int = 5_000

  let layout: GroupLayout
  let layers: [any Links]
  /// By how many hubs are wanted, the least rank among them. People rank by their links, and then by `ties`.
  private let hubRanks: Guarded<[Int: Int]> = Guarded([:])
  private let ties: Shuffle

  init(_ given: [Layer], in layout: GroupLayout, seed: UInt64) {
    let size = layout.size
    self.layout = layout
    ties = Shuffle(size, Draws(seed: seed, .network, at: 0))
    layers = given.enumerated().map { number, layer in
      let draws = Draws(seed: seed, .network, at: number + 1)
      let links: any Links =
        switch layer.kind {
        case .households(let shares):
          HouseholdLinks(shares, in: layout, sitTogether: number == given.home, draws)
        case .smallWorld(let links, let rewire):
          RingLinks(links: links, rewire: rewire, in: layout, draws)
        case .random, .regular, .hubs:
          PairedLinks(shares: layer.linkShares(among: size), among: size, draws)
        }
      guard size <= Self.mostDrawn, !layer.isOfHouseholds else { return links }
      return MendedLinks(links, among: size, draws.branch(-1))
    }
  }

  var size: Int { layout.size }
  var isDrawn: Bool { size <= Self.mostDrawn }

  /// Those whom someone is linked to, in one layer or in all.
  package func partners(at place: Place, on layer: Int? = nil) -> [Place] {
    partners(of: layout.person(at: place), on: layer).map(layout.place(ofPerson:))
  }

  /// In one layer, or in all.
  func partners(of person: Int, on layer: Int? = nil) -> [Int] {
    layer.map { layers[$0].partners(of: person) } ?? layers.flatMap { $0.partners(of: person) }
  }

  /// Tells whether someone is among the most linked, of whom there are exactly `count`.
  func hubs(_ count: Int, monitor: WorkMonitor) throws(EpidemicError) -> (Int) -> Bool {
    guard count > 0, count < size else { return { _ in count > 0 } }
    let known = hubRanks.withLock { $0[count] }
    let least = if let known { known } else { try leastRank(of: count, monitor) }
    hubRanks.withLock { $0[count] = least }
    return { self.links(of: $0) * self.size + self.ties[$0] >= least }
  }

  private func links(of person: Int) -> Int { layers.reduce(0) { $0 + $1.count(of: person) } }

  private func leastRank(of count: Int, _ monitor: WorkMonitor) throws(EpidemicError) -> Int {
    var people: [Int] = []
    for person in 0..<size {
      if person.isMultiple(of: 1 << 16) { try monitor.report(Double(person) / Double(size)) }
      let links = links(of: person)
      while people.count <= links { people.append(0) }
      people[links] += 1
    }
    var wanted = count
    while let most = people.last, most < wanted { wanted -= people.removeLast() }
    var tie = size
    while wanted > 0 {
      tie -= 1
      if tie.isMultiple(of: 1 << 16) { try monitor.check() }
      if links(of: ties.origin(of: tie)) == people.count - 1 { wanted -= 1 }
    }
    return (people.count - 1) * size + tie
  }
}
