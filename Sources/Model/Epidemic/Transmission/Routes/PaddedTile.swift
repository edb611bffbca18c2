/// A tile's places with a margin of one all round, laid out so that anyone's 3 × 3 surroundings
/// take three rotations and no branch.
///
/// Each row is kept twice. In the copy for the tile's left half, the top bit is the place just west
/// of the tile; in the copy for its right half, the bottom bit is the place just east of it.
/// Loops over rows are kept plain, because that is the form which the compiler vectorises.
struct PaddedTile: ~Copyable {
  private static var rightHalf: Int { 128 }
  private static var top: UInt64 { 1 &<< 63 }

  /// Line 0 is the row above the tile, and line 65 the row below.
  private let lines: ZeroedBuffer<UInt64> = ZeroedBuffer(count: rightHalf + 66)
  /// For each line: the members, and the places beside them.
  private let widened: ZeroedBuffer<UInt64> = ZeroedBuffer(count: 66)

  /// Takes in the members of a set who are in a tile or next to it.
  @inline(__always)
  func load(around tile: Tile, down: Int, _ members: (Tile) -> BitmapView) {
    let (lines, widened) = (lines.cells, widened.cells)
    @inline(__always) func copy(rows: Range<Int>, of tile: Tile, toLine first: Int) {
      let (west, middle, east) = (members(tile &- 1), members(tile), members(tile &+ 1))
      for row in rows {
        let (line, word) = (row &- rows.lowerBound &+ first, middle[row])
        let (left, right) = (word & ~Self.top | west[row] & Self.top, word & ~1 | east[row] & 1)
        lines[line] = left
        lines[line &+ Self.rightHalf] = right
        widened[line] = word | word &<< 1 | word &>> 1 | left &>> 63 | right &<< 63
      }
    }
    copy(rows: 63..<64, of: tile &- down, toLine: 0)
    copy(rows: 0..<64, of: tile, toLine: 1)
    copy(rows: 0..<1, of: tile &+ down, toLine: 65)
  }

  /// Finds those of `people` who have a member for a neighbour.
  @inline(__always)
  func find(
    _ people: BitmapView, touchingThrough neighbours: Rule.Neighbours, into result: inout Bitmap
  ) {
    let widened = widened.cells
    if neighbours == .eight {
      for row in 0..<64 {
        result.rows[row] = people[row] & (widened[row] | widened[row + 1] | widened[row + 2])
      }
    } else {
      for row in 0..<64 {
        result.rows[row] = people[row] & (inside(row) | widened[row + 1] | inside(row + 2))
      }
    }
  }

  @inline(__always)
  func neighbours(row: Int, column: Int) -> NeighbourMask {
    let first = Self.lineAbove(row: row, column: column)
    func three(_ offset: Int) -> UInt64 { lines[first &+ offset].rotated(right: column &- 1) & 7 }
    return Int(truncatingIfNeeded: three(0) &+ (three(1) &+ three(2) &* 8) &* 8)
  }

  @inline(__always)
  func insert(_ neighbours: NeighbourRows, row: Int, column: Int) {
    let (lines, first) = (lines.cells, Self.lineAbove(row: row, column: column))
    lines[first] |= UInt64(neighbours.above).rotated(left: column &- 1)
    lines[first &+ 1] |= UInt64(neighbours.beside).rotated(left: column &- 1)
    lines[first &+ 2] |= UInt64(neighbours.below).rotated(left: column &- 1)
  }

  @inline(__always)
  func insert(_ direction: Int, if isWanted: Bool, row: Int, column: Int) {
    let (lines, down) = (lines.cells, (direction &* 11) &>> 5)
    lines[Self.lineAbove(row: row, column: column) &+ down] |=
      (isWanted ? 1 : 0) &<< UInt64(truncatingIfNeeded: column &- 1 &+ direction &- 3 &* down)
  }

  /// Hands the members over, split by the tile they are in, and is left empty.
  @inline(__always)
  func move(into contacts: inout TileContacts) {
    let lines = lines.cells
    func west(_ line: Int) -> UInt64 { lines[line] &>> 63 }
    func east(_ line: Int) -> UInt64 { lines[line &+ Self.rightHalf] & 1 }
    @inline(__always) func column(_ bit: (Int) -> UInt64) -> UInt64 {
      var rows: UInt64 = 0
      for row in 0..<64 { rows = rows &* 2 &+ bit(64 - row) }
      return rows
    }
    var (anyLeft, anyRight): (UInt64, UInt64) = (0, 0)
    for row in 0..<64 {
      let (left, right) = (lines[row + 1], lines[row + 1 + Self.rightHalf])
      contacts.inside.rows[row] = left & ~Self.top | right & ~1
      (anyLeft, anyRight) = (anyLeft | left, anyRight | right)
    }
    contacts.margin = [
      west(0), inside(0), east(0),
      anyLeft & Self.top == 0 ? 0 : column(west), 0, anyRight & 1 == 0 ? 0 : column(east),
      west(65), inside(65), east(65),
    ]
    self.lines.clear(0..<66)
    self.lines.clear(Self.rightHalf..<Self.rightHalf + 66)
  }

  @inline(__always)
  private func inside(_ line: Int) -> UInt64 {
    lines[line] & ~Self.top | lines[line &+ Self.rightHalf] & ~1
  }

  @inline(__always)
  private static func lineAbove(row: Int, column: Int) -> Int {
    row &+ (column & 32) &* (rightHalf / 32)
  }
}

extension UInt64 {
  @inline(__always)
  fileprivate func rotated(left places: Int) -> UInt64 {
    self &<< UInt64(truncatingIfNeeded: places) | self &>> UInt64(truncatingIfNeeded: 0 &- places)
  }

  @inline(__always)
  fileprivate func rotated(right places: Int) -> UInt64 {
    self &>> UInt64(truncatingIfNeeded: places) | self &<< UInt64(truncatingIfNeeded: 0 &- places)
  }
}
