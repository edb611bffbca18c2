extension Area {
  /// Calls `body` with blocks within the group's bounds that together make up the area.
  /// Costs at most a few calls a row. Only a shape has any.
  package func forEachBlock(in layout: GroupLayout, _ body: (Block) -> Void) {
    let reach = reach(in: layout).clipped(to: layout.bounds)
    func emit(_ rows: Range<Int>, from first: Int, through last: Int) {
      guard first <= last else { return }
      let block = Block(rows: rows, columns: first..<last + 1).clipped(to: layout.bounds)
      if !block.isEmpty { body(block) }
    }
    /// The parts of a row that are further than `inner` from the middle, and within `outer`.
    func emitEnds(of row: Int, around middle: Place, inner: Int, outer: Int) {
      emit(row..<row + 1, from: middle.column - outer, through: middle.column - inner - 1)
      emit(row..<row + 1, from: middle.column + inner + 1, through: middle.column + outer)
    }

    switch self {
    case .random, .each, .state, .isolated, .tag, .within, .hubs, .friends, .chain: break
    case .person, .block, .center, .all:
      if !reach.isEmpty { body(reach) }
    case .line(let one, let two):
      let (top, bottom) = one.row <= two.row ? (one, two) : (two, one)
      for row in reach.rows {
        // Each row starts in the column where the last one ended, so there is no diagonal gap.
        let entry = row == top.row ? top.column : Self.crossing(below: row - 1, top, bottom)
        let exit = row == bottom.row ? bottom.column : Self.crossing(below: row, top, bottom)
        emit(row..<row + 1, from: min(entry, exit), through: max(entry, exit))
      }
    case .circle(let middle, let radius):
      // One block for the core of each band of tiles, so that whole tiles are taken as tags.
      for start in stride(from: reach.rows.lowerBound & ~63, to: reach.rows.upperBound, by: 64) {
        let band = (start..<start + 64).clamped(to: reach.rows)
        let widths = band.map { Self.halfWidth(radius: radius, rowsAway: $0 - middle.row) }
        let core = widths.min() ?? 0
        emit(band, from: middle.column - core, through: middle.column + core)
        for (row, width) in zip(band, widths) {
          emitEnds(of: row, around: middle, inner: core, outer: width)
        }
      }
    case .ring(let middle, let radius):
      // The rim is everyone in the disc with any of their eight neighbours outside it.
      for row in reach.rows {
        let away = abs(row - middle.row)
        let inner = away < radius ? Self.halfWidth(radius: radius, rowsAway: away + 1) - 1 : -1
        let outer = Self.halfWidth(radius: radius, rowsAway: away)
        emitEnds(of: row, around: middle, inner: inner, outer: outer)
      }
    }
  }

  /// The column in which a line passes from a row to the next.
  private static func crossing(below row: Int, _ top: Place, _ bottom: Place) -> Int {
    let (down, across) = (bottom.row - top.row, bottom.column - top.column)
    return top.column + across.signum()
      * (((2 * (row - top.row) + 1) * abs(across) + down) / (2 * down))
  }

  static func halfWidth(radius: Int, rowsAway: Int) -> Int {
    (radius * radius - rowsAway * rowsAway).wholeSquareRoot
  }
}
