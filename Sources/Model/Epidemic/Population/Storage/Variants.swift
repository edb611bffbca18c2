/// Who has, or has recovered from or died of, each variant but the original.
package final class Variants {
  package static let most: Int = 3
  package static let original: String = "original"

  /// A variant's number is one more than its position. The original's is 0.
  private(set) var all: [NamedSet] = []
  /// The same sets, for hot loops.
  private let sets: ZeroedBuffer<PeopleSet> = ZeroedBuffer(count: most)
  private(set) var count: Int = 0
  /// By the variant's number, those who are still immune to it though they have since caught another.
  /// There are none until an escape can lead to that.
  private(set) var earlier: [PeopleSet] = []
  private let planes: Planes

  init(planes: Planes) {
    self.planes = planes
  }

  /// For a number from 1.
  subscript(variant: Int) -> PeopleSet { sets[variant &- 1] }

  func makeRoomForEarlier() {
    while earlier.count <= count { earlier.append(planes.use(.earlier(earlier.count))) }
  }

  /// Those of some people who have, or have had, a variant since they were last healthy.
  func immune(to variant: Int, among some: BitmapView, in tile: Tile) -> Bitmap {
    var immune = some.copy
    if variant > 0 { immune.formIntersection(self[variant].view(of: tile)) }
    for other in 0..<count where variant == 0 { immune.subtract(sets[other].view(of: tile)) }
    guard variant < earlier.count else { return immune }
    var before = some.copy
    before.formIntersection(earlier[variant].view(of: tile))
    before.withView { immune.formUnion($0) }
    return immune
  }

  /// Makes the variant if it is new. Where there is no room for it, it is the original.
  func number(of name: String) -> Int {
    if count < Self.most, name != Self.original, !all.contains(where: { $0.name == name }) {
      all.append(
        NamedSet(name: name, people: planes.use(.variant(name)), tiles: TileSet(planes.tiling)))
      sets[count] = all[count].people
      count += 1
    }
    return (all.firstIndex { $0.name == name } ?? -1) + 1
  }

  @inline(__always)
  func variant(at place: Place) -> Int {
    (0..<count).first { sets[$0].contains(place) }.map { $0 + 1 } ?? 0
  }

  func absorb(_ change: SIMD4<Int16>, in tile: Tile) {
    for index in 0..<count where change[index + 1] != 0 {
      all[index].count += Int(change[index + 1])
      all[index].tiles.insert(tile)
    }
  }
}
