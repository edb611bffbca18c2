/// Where the subgroups of one group stand. People are numbered from 0, box after box.
package final class SubgroupBoxes: Sendable {
  /// A near-square filled row by row, whose last row may be short. One with no people has no places.
  package struct Box: Sendable, BitwiseCopyable {
    package let size: Int
    package let top: Int
    package let left: Int
    let finder: PlaceFinder
    /// The number of its first person.
    let first: Int

    var columns: Int { finder.columns }

    package var block: Block {
      Block(
        rows: top..<top + (size + columns - 1) / columns, columns: left..<left + min(size, columns))
    }

    /// Its full rows, and then its short one. Either may be empty.
    var parts: (full: Block, short: Block) {
      let (rows, rest): (Int, Int) = size.quotientAndRemainder(dividingBy: columns)
      return (
        Block(rows: top..<top + rows, columns: left..<left + columns),
        Block(rows: top + rows..<top + rows + 1, columns: left..<left + rest)
      )
    }

    package func population(of block: Block) -> Int {
      let (full, short) = parts
      return full.clipped(to: block).area + short.clipped(to: block).area
    }

    @inline(__always)
    func place(ofPerson person: Int) -> Place {
      let place = finder[UInt64(truncatingIfNeeded: person &- first)]
      return Place(row: top &+ place.row, column: left &+ place.column)
    }

    func person(at place: Place) -> Int {
      first + (place.row - top) * columns + place.column - left
    }
  }

  package let subgroups: Subgroups
  /// One for each subgroup, in order.
  package let all: [Box]
  let firsts: [Int]
  let bounds: Block

  init(_ subgroups: Subgroups, groupSize: Int) {
    let sizes: [Int] = subgroups.sizes(in: groupSize)
    let filled: [Int] = sizes.indices.filter { sizes[$0] > 0 }
    let shapes: [Block] = filled.map { GroupLayout(size: sizes[$0]).bounds }
    let middles: [SIMD2<Double>] = subgroups.hasPlaces ? subgroups.middles : []
    let corners: [Place] =
      middles.isEmpty
      ? BoxPacking.shelves(of: shapes, groupSize: groupSize)
      : BoxPacking.map(of: shapes, around: filled.map { middles[$0] }, groupSize: groupSize)
    var (boxes, first, next): ([Box], Int, Int) = ([], 0, 0)
    for size in sizes {
      boxes.append(
        size == 0
          ? Box(size: 0, top: 0, left: 0, finder: PlaceFinder(columns: 1), first: first)
          : Box(
            size: size, top: corners[next].row, left: corners[next].column,
            finder: PlaceFinder(columns: shapes[next].columns.count), first: first))
      (first, next) = (first + size, next + size.signum())
    }
    (self.subgroups, all) = (subgroups, boxes)
    firsts = boxes.map(\.first)
    bounds = boxes.reduce(Block(rows: 0..<1, columns: 0..<1)) { $0.union($1.block) }
  }

  package subscript(name: String) -> Box? { subgroups.index(of: name).map { all[$0] } }

  /// The subgroup with the most people in a block, if any has some.
  package func subgroup(in block: Block) -> Int? {
    var (best, most): (Int?, Int) = (nil, 0)
    for (index, box) in all.enumerated() {
      if case let count = box.population(of: block), count > most { (best, most) = (index, count) }
    }
    return best
  }

  /// A tie goes to the earlier box.
  func nearestPerson(to place: Place) -> Place {
    func distance(to other: Place) -> Int {
      (other.row - place.row) * (other.row - place.row) + (other.column - place.column)
        * (other.column - place.column)
    }
    let nearest: [Place] = all.flatMap { [$0.parts.full, $0.parts.short] }.filter { !$0.isEmpty }
      .map {
        Place(
          row: min(max(place.row, $0.rows.lowerBound), $0.rows.upperBound - 1),
          column: min(max(place.column, $0.columns.lowerBound), $0.columns.upperBound - 1))
      }
    return nearest.min { distance(to: $0) < distance(to: $1) } ?? place
  }
}
