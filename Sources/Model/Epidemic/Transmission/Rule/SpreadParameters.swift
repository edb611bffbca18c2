/// The part of the rule that decides who reaches whom. Apart from tags `PlainSpreader` reads nothing
/// else, so its fast path is right whenever this equals the default.
struct SpreadParameters: Equatable {
  let factor: Int
  let neighbours: Rule.Neighbours
  let contacts: Rule.Contacts
  let targets: Rule.Targets
  let chance: Chance
  let travel: Chance

  @inline(__always)
  init(_ rule: Rule) {
    (factor, neighbours, contacts) = (rule.infectionFactor, rule.neighbours, rule.contacts)
    (targets, chance, travel) = (rule.targets, rule.chance, rule.travel)
  }

  @inline(__always)
  init(basicWith factor: Int) {
    (self.factor, neighbours, contacts) = (factor, .eight, .upTo)
    (targets, chance, travel) = (.healthy, .always, .never)
  }

  var hasTravel: Bool { travel != .never }
  var ignoresNeighbours: Bool { travel == .always && contacts != .atLeastOne }

  /// About a few milliseconds' worth for one lane.
  func tilesPerSlice(isScaled: Bool) -> Int {
    guard !hasTravel else { return max(1, (isScaled ? 128 : 256) / max(4, factor)) }
    return chance == .always && !isScaled ? 384 : 64
  }
}

extension Rule.Contacts {
  /// The number of contacts `k` that a draw gives someone with these eligible neighbours.
  @inline(__always)
  func count(from draw: inout UInt64, factor: Int, eligible: () -> NeighbourMask) -> Int {
    switch self {
    case .upTo: Draws.take(from: &draw, below: factor &+ 1)
    case .atLeastOne: 1 &+ Draws.take(from: &draw, below: min(factor, eligible().nonzeroBitCount))
    case .exactly: factor
    }
  }
}
