/// Gives boxes whole rows and columns, with a gap between any two. Saved runs rely on the exact result.
enum BoxPacking {
  /// In reading order, on shelves as long as bring the whole nearest to three wide by two high.
  static func shelves(of boxes: [Block], groupSize: Int) -> [Place] {
    let gap: Int = max(1, groupSize.wholeSquareRoot / (12 * (boxes.count.wholeSquareRoot + 1)))
    func arrange(within width: Int) -> (corners: [Place], cost: Int) {
      var (corners, next, bottom, right): ([Place], Place, Int, Int) = (
        [], Place(row: 0, column: 0), 0, 0
      )
      for box in boxes {
        if next.column > 0, next.column + box.columns.count > width {
          next = Place(row: bottom + gap, column: 0)
        }
        corners.append(next)
        bottom = max(bottom, next.row + box.rows.count)
        right = max(right, next.column + box.columns.count)
        next.column += box.columns.count + gap
      }
      return (corners, max(2 * right, 3 * bottom))
    }
    var (width, best): (Int, (corners: [Place], cost: Int)) = (-gap, ([], .max))
    for box in boxes {
      width += box.columns.count + gap
      guard 2 * width < best.cost else { break }
      if case let tried = arrange(within: width), tried.cost < best.cost { best = tried }
    }
    return best.corners
  }

  /// The largest first, each at the free spot nearest to its middle. `middles` are those of a `Cartogram`.
  static func map(of boxes: [Block], around middles: [SIMD2<Double>], groupSize: Int) -> [Place] {
    // Rounding up makes the boxes of a small group take more than their share.
    let area: Int = boxes.reduce(0) { $0 + ($1.rows.count + 1) * ($1.columns.count + 1) }
    let scale: Double = Double(area).squareRoot()
    let gap: Int = max(1, Int(scale * Cartogram.gap / 2))
    var corners: [Place] = boxes.map { _ in Place(row: 0, column: 0) }
    var taken: [Block] = []
    for index in boxes.indices.sorted(by: {
      (boxes[$1].columns.count, $0) < (boxes[$0].columns.count, $1)
    }) {
      let (height, width): (Int, Int) = (boxes[index].rows.count, boxes[index].columns.count)
      let wish: Place = Place(
        row: Int((middles[index].y * scale).rounded()) - height / 2,
        column: Int((middles[index].x * scale).rounded()) - width / 2)
      let corner: Place = freeSpot(near: wish, height: height, width: width, among: taken)
      corners[index] = corner
      taken.append(
        Block(
          rows: corner.row - gap..<corner.row + height + gap,
          columns: corner.column - gap..<corner.column + width + gap))
    }
    let (top, left): (Int, Int) = (corners.map(\.row).min() ?? 0, corners.map(\.column).min() ?? 0)
    return corners.map { Place(row: $0.row - top, column: $0.column - left) }
  }

  /// It tries the wish, and then spots that touch a side of what is taken.
  private static func freeSpot(near wish: Place, height: Int, width: Int, among taken: [Block])
    -> Place
  {
    func isFree(_ spot: Place) -> Bool {
      !taken.contains {
        $0.rows.overlaps(spot.row..<spot.row + height)
          && $0.columns.overlaps(spot.column..<spot.column + width)
      }
    }
    guard !isFree(wish) else { return wish }
    func rank(_ spot: Place) -> (Int, Int, Int) {
      let (down, across): (Int, Int) = (spot.row - wish.row, spot.column - wish.column)
      return (down * down + across * across, spot.row, spot.column)
    }
    let spots: [Place] = taken.flatMap { (block: Block) -> [Place] in
      let rows: [Int] = [block.rows.lowerBound - height, block.rows.upperBound]
      let columns: [Int] = [block.columns.lowerBound - width, block.columns.upperBound]
      let row: Int = min(max(wish.row, rows[0]), rows[1])
      let column: Int = min(max(wish.column, columns[0]), columns[1])
      return rows.map { Place(row: $0, column: column) }
        + columns.map { Place(row: row, column: $0) }
    }
    // The spot above the highest block is always free.
    return spots.sorted { rank($0) < rank($1) }.first(where: isFree) ?? wish
  }
}
