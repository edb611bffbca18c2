extension Bitmap {
  /// The places of a tile that are at most `radius` rows and columns from a member. `members` gives
  /// those of the 3 × 3 tiles around it, in reading order, so the radius is at most a tile's side.
  init(within radius: Int, of members: (Int) -> Bitmap?) {
    self.init()
    var lines = InlineArray<192, UInt64>(repeating: 0)
    for direction in 0..<9 {
      guard var people = members(direction) else { continue }
      let band = direction / 3
      let rows = band == 0 ? Self.side - radius..<Self.side : 0..<(band == 1 ? Self.side : radius)
      people.withView { people in
        for row in rows where people[row] != 0 {
          lines[band * Self.side + row] |= Self.widen(people[row], by: radius, from: direction % 3)
        }
      }
    }
    // Each line takes in those below it, twice as many each time.
    var span = 1
    while span < 2 * radius + 1 {
      let more = min(span, 2 * radius + 1 - span)
      for line in 0..<3 * Self.side - more { lines[line] |= lines[line + more] }
      span += more
    }
    for row in 0..<Self.side { rows[row] = lines[Self.side + row - radius] }
  }

  /// What a row of the tile to the west (0), of this one (1) or to the east (2) reaches here.
  private static func widen(_ word: UInt64, by radius: Int, from third: Int) -> UInt64 {
    switch third {
    case 0: return Self.word(for: 0..<max(0, radius - word.leadingZeroBitCount))
    case 2: return Self.word(for: min(side, side - radius + word.trailingZeroBitCount)..<side)
    default:
      var (wide, reach) = (word, 0)
      while reach < radius {
        let more = min(reach + 1, radius - reach)
        (wide, reach) = (wide | wide << more | wide >> more, reach + more)
      }
      return wide
    }
  }
}
