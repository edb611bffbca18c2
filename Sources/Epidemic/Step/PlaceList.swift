/// The places of a bitmap as a flat list.
///
/// A loop over each row's bits would mispredict once a row. Here the rows take turns in a queue,
/// giving up their lowest bit each turn, so neither listing nor reading the list has to branch.
struct PlaceList: ~Copyable {
  private let rows: ZeroedBuffer<UInt8> = ZeroedBuffer(count: 64 * 64 + 1)
  /// What was left of the row at each turn.
  private let words: ZeroedBuffer<UInt64> = ZeroedBuffer(count: 64 * 64 + 1)

  @inline(__always)
  subscript(index: Int) -> (row: Int, column: Int) {
    // The top bit never comes first, and spares the processor a test for zero.
    (Int(rows[index]), (words[index] | 1 &<< 63).trailingZeroBitCount)
  }

  /// Lists a bitmap's places, and returns how many there are.
  @inline(__always)
  func list(_ people: BitmapView) -> Int {
    let (rows, words) = (rows.cells, words.cells)
    var (head, tail) = (0, 0)
    @inline(__always) func enqueue(_ word: UInt64, _ row: UInt8) {
      words[tail] = word
      rows[tail] = row
      tail &+= word == 0 ? 0 : 1
    }
    @inline(__always) func requeue(_ word: UInt64, _ row: UInt8) {
      enqueue(word & (word &- 1), row)
    }

    // Four reads go before their writes, since a read waits to learn where earlier writes go.
    for four in 0..<16 {
      let (row, byte) = (4 * four, UInt8(4 * four))
      let group = (people[row], people[row + 1], people[row + 2], people[row + 3])
      if group.0 | group.1 | group.2 | group.3 == 0 { continue }
      enqueue(group.0, byte)
      enqueue(group.1, byte + 1)
      enqueue(group.2, byte + 2)
      enqueue(group.3, byte + 3)
    }
    while head &+ 4 <= tail {
      let group = (words[head], words[head &+ 1], words[head &+ 2], words[head &+ 3])
      let groupRows = (rows[head], rows[head &+ 1], rows[head &+ 2], rows[head &+ 3])
      requeue(group.0, groupRows.0)
      requeue(group.1, groupRows.1)
      requeue(group.2, groupRows.2)
      requeue(group.3, groupRows.3)
      head &+= 4
    }
    while head < tail {
      requeue(words[head], rows[head])
      head &+= 1
    }
    return head
  }
}
