/// A keyed order of the numbers below a count, which can be run backwards and takes no memory.
struct Shuffle {
  private let count: Int
  private let draws: Draws
  /// A number is cut in two, and each part is moved by a draw that the other keys.
  private let lowBits: Int
  private let highs: Int

  init(_ count: Int, _ draws: Draws) {
    self.count = count
    self.draws = draws
    lowBits = (Int.bitWidth - count.leadingZeroBitCount) / 2
    highs = max(0, count - 1) >> lowBits + 1
  }

  @inline(__always)
  subscript(number: Int) -> Int { walk(from: number, isForward: true) }

  @inline(__always)
  func origin(of position: Int) -> Int { walk(from: position, isForward: false) }

  /// The two parts reach a little beyond the count, so it goes on until it is back within it.
  @inline(__always)
  private func walk(from start: Int, isForward: Bool) -> Int {
    let mask = 1 &<< lowBits &- 1
    var high = start &>> lowBits
    var low = start & mask
    @inline(__always) func moveHigh(round: Int) {
      let move = Draws.scale(draws[3 &* low &+ round], to: highs)
      high &+= isForward ? move &- highs : 0 &- move
      high &+= high &>> 63 & highs
    }
    repeat {
      moveHigh(round: isForward ? 0 : 2)
      low ^= Int(truncatingIfNeeded: draws[3 &* high &+ 1]) & mask
      moveHigh(round: isForward ? 2 : 0)
    } while high &<< lowBits | low >= count
    return high &<< lowBits | low
  }
}

extension [Int] {
  /// The last position whose number is at most `value`, in a list that rises. It never branches on the value.
  @inline(__always)
  func lastIndex(atMost value: Int) -> Int {
    withUnsafeBufferPointer { numbers in
      var found = 0
      var left = numbers.count
      while left > 1 {
        let half = left &>> 1
        // With a shift of 63 the compiler would make a branch of it.
        found &+= (numbers[found &+ half] &- value &- 1) &>> 62 & half
        left &-= half
      }
      return found
    }
  }
}
