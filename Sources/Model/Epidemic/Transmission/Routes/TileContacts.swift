/// The neighbours whom one tile's sick reach in a step.
struct TileContacts {
  var inside: Bitmap = Bitmap()
  /// Those just outside, by direction in reading order: a row, a column or one corner bit.
  var margin: InlineArray<9, UInt64> = InlineArray(repeating: 0)

  /// The directions in which someone outside was reached, a bit each.
  @inline(__always)
  mutating func spillDirections() -> Int {
    var directions = 0
    for direction in 0..<9 { directions |= (margin[direction] == 0 ? 0 : 1) &<< direction }
    return directions
  }

  /// Takes in the part of a neighbouring tile's margin that lies in `direction` from that tile.
  @inline(__always)
  mutating func receive(_ word: UInt64, sentTowards direction: Int) {
    let row = direction < 3 ? 63 : 0
    let column = direction % 3 == 0 ? 63 : 0
    switch direction {
    case 1, 7: inside.rows[row] |= word
    case 3, 5: word.forEachBit { inside.insert(row: $0, column: column) }
    default: inside.insert(row: row, column: column)
    }
  }
}
