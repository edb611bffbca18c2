/// Who has which tag, and what the rule comes to for each mix of tags.
final class Tags {
  private(set) var all: [NamedSet] = []
  private let tiling: Tiling
  private let planes: Planes
  private var effectiveRules: ZeroedBuffer<EffectiveRule> = ZeroedBuffer(count: 0)
  private let scaledSets: ZeroedBuffer<PeopleSet> = ZeroedBuffer(count: Scaling.mostTags)
  private var scaledCount: Int = 0
  private(set) var traits: PersonKinds.Traits = PersonKinds.Traits()

  init(_ tiling: Tiling, planes: Planes) {
    self.tiling = tiling
    self.planes = planes
  }

  subscript(name: String) -> NamedSet? { all.first { $0.name == name } }

  var kinds: PersonKinds {
    PersonKinds(
      effectiveRules: effectiveRules.cells, sets: scaledSets.cells, tagCount: scaledCount,
      traits: traits)
  }

  /// Makes the tag if it is new. `nil` if there is no room for it.
  func people(_ name: String) -> PeopleSet? {
    if self[name] == nil, all.count < Scaling.mostTags {
      all.append(NamedSet(name: name, people: planes.use(.tag(name)), tiles: TileSet(tiling)))
    }
    return self[name]?.people
  }

  func absorb(_ change: Int, of name: String, in tiles: [Tile]) {
    guard let index = all.firstIndex(where: { $0.name == name }) else { return }
    all[index].count += change
    for tile in tiles { all[index].tiles.insert(tile) }
  }

  /// In the order of their bits in a kind.
  func scaled(by rule: Rule) -> [NamedSet] {
    all.filter { tag in rule.scalings.contains { $0.tag == tag.name } }
  }

  /// Call it when the rule has changed or a tag is new.
  func follow(_ rule: Rule) {
    let scaled = scaled(by: rule)
    let mixes = rule.values(forMixesOf: scaled.map(\.name))
    let most = mixes.map(\.susceptibility).max() ?? 1
    let table = mixes.map { EffectiveRule($0, mostSusceptible: most) }
    effectiveRules = ZeroedBuffer(table)
    for bit in scaled.indices { scaledSets[bit] = scaled[bit].people }
    (scaledCount, traits) = (scaled.count, PersonKinds.Traits(of: table))
  }
}
