/// A row and a column within a tile.
struct TilePlace {
  private let bits: UInt16

  init(row: Int, column: Int) { bits = UInt16(truncatingIfNeeded: row &<< 6 | column) }

  var row: Int { @inline(__always) get { Int(bits &>> 6) } }
  var column: Int { @inline(__always) get { Int(bits & 63) } }
}

/// Visits the places of a bitmap without a mispredicted branch for each row.
///
/// The rows take turns in a queue, giving up their lowest bit each turn until they have none.
struct PlaceQueue: ~Copyable {
  private let rows: ZeroedBuffer<UInt8> = ZeroedBuffer(count: 64 * 64 + 1)
  /// What is left of the row at each turn.
  private let words: ZeroedBuffer<UInt64> = ZeroedBuffer(count: 64 * 64 + 1)

  let places: ZeroedBuffer<TilePlace> = ZeroedBuffer(count: 64 * 64)

  /// Fills `places`, and returns how many there are.
  @inline(never)
  func list(_ people: BitmapView) -> Int {
    var (places, count) = (places.cells, 0)
    return visit(people) { row, column in
      places[count] = TilePlace(row: row, column: column)
      count &+= 1
    }
  }

  /// Calls `body` with each place's row and column, and returns how many there were.
  @inline(__always)
  func visit(_ people: BitmapView, _ body: (Int, Int) -> Void) -> Int {
    let (rows, words) = (rows.cells, words.cells)
    var (head, tail) = (0, 0)
    @inline(__always) func enqueue(_ word: UInt64, _ row: UInt8) {
      words[tail] = word
      rows[tail] = row
      tail &+= word == 0 ? 0 : 1
    }

    // Four at a time, since a front often leaves most rows empty.
    for four in 0..<16 {
      let (row, byte) = (4 * four, UInt8(4 * four))
      let group = (people[row], people[row + 1], people[row + 2], people[row + 3])
      if group.0 | group.1 | group.2 | group.3 == 0 { continue }
      enqueue(group.0, byte)
      enqueue(group.1, byte + 1)
      enqueue(group.2, byte + 2)
      enqueue(group.3, byte + 3)
    }
    while head < tail {
      let (word, row) = (words[head], rows[head])
      head &+= 1
      enqueue(word & (word &- 1), row)
      // The top bit never comes first, and spares the processor a test for zero.
      body(Int(row), (word | 1 &<< 63).trailingZeroBitCount)
    }
    return head
  }
}
