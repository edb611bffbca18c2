/// Who has which tag.
final class Tags {
  private(set) var all: [NamedSet] = []
  private let planes: Planes
  private let scaledSets: ZeroedBuffer<PeopleSet> = ZeroedBuffer(count: Scaling.mostTags)
  private var scaledCount: Int = 0

  init(planes: Planes) {
    self.planes = planes
  }

  subscript(name: String) -> NamedSet? { all.first { $0.name == name } }

  var kinds: PersonKinds { PersonKinds(sets: scaledSets.cells, tagCount: scaledCount) }

  /// Makes the tag if it is new. `nil` if there is no room for it.
  func people(_ name: String) -> PeopleSet? {
    if self[name] == nil, all.count < Scaling.mostTags {
      all.append(
        NamedSet(name: name, people: planes.use(.tag(name)), tiles: TileSet(planes.tiling)))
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
    for bit in scaled.indices { scaledSets[bit] = scaled[bit].people }
    scaledCount = scaled.count
  }
}
