extension GridReader {
  package func snapshot(of windows: [PictureWindow], highlighting areas: [Area] = []) -> Snapshot {
    Snapshot(
      status: status, curve: curve, areaCurves: areaCurves, marks: marks,
      changedStretches: changedStretches,
      pictures: windows.map { picture(of: $0, highlighting: $0.role == .overview ? [] : areas) })
  }

  /// Costs time for each pixel, not for each person, once a pixel covers a tile or more.
  package func picture(of window: PictureWindow, highlighting areas: [Area] = []) -> Picture {
    let highlight: Highlight? =
      areas.isEmpty ? nil : Highlight(areas, in: self, seenThrough: window)
    let others: [Health] = Health.allCases.filter { $0 != .healthy && census[$0] > 0 }
    let (level, bounds): (Int, Block) = (window.scale.grain.trailingZeroBitCount - 6, layout.bounds)
    let rows: [Range<Int>] = (0..<window.height).map {
      window.block(row: $0, column: 0).rows.clamped(to: bounds.rows)
    }
    let columns: [Range<Int>] = (0..<window.width).map {
      window.block(row: 0, column: $0).columns.clamped(to: bounds.columns)
    }
    var patches: [PixelShares] = Array(repeating: .empty, count: rows.count * columns.count)
    var exact: [SIMD8<Int32>] = Array(
      repeating: .zero, count: window.role == .map ? patches.count : 0)

    func paint(_ down: Range<Int>, _ across: Range<Int>) {
      let all: Block = Block(rows: rows[down.lowerBound], columns: columns[across.lowerBound])
        .union(Block(rows: rows[down.upperBound - 1], columns: columns[across.upperBound - 1]))
      let common: PixelShares? =
        exact.isEmpty && highlight == nil ? commonPatch(around: all, among: others) : nil
      if let common {
        for row in down where !rows[row].isEmpty {
          for column in across where !columns[column].isEmpty {
            patches[row * columns.count + column] = common
          }
        }
        return
      }
      for row in down {
        for column in across {
          let (block, index) = (
            Block(rows: rows[row], columns: columns[column]), row * columns.count + column
          )
          guard !block.isEmpty else { continue }
          let counts: SIMD8<Int32> = counts(in: block, atLevel: level, among: others)
          patches[index] =
            highlight?.patch(row: row, column: column, of: counts) ?? PixelShares(census: counts)
          if !exact.isEmpty { exact[index] = counts }
        }
      }
    }
    // In squares, since most of a large image lies where everyone is alike.
    for top in stride(from: 0, to: rows.count, by: 12) {
      for left in stride(from: 0, to: columns.count, by: 12) {
        paint(top..<min(top + 12, rows.count), left..<min(left + 12, columns.count))
      }
    }
    return Picture(
      window: window, patches: patches, counts: exact,
      hasWake: rule.sickFor == nil && !rule.hasTravel)
  }

  /// What every pixel in a block shows, if the stored counts tell that they are all alike.
  private func commonPatch(around block: Block, among states: [Health]) -> PixelShares? {
    // The counts of a much larger one would not fit their type.
    guard !block.isEmpty, max(block.rows.count, block.columns.count) <= 32_768 else { return nil }
    let digits: Int = Int.bitWidth - (block.rows.count / 256).leadingZeroBitCount
    let level: Int = min(digits, CountPyramid.levels.upperBound)
    func widened(_ range: Range<Int>) -> Range<Int> {
      let mask: Int = Bitmap.side << level - 1
      return range.lowerBound & ~mask..<(range.upperBound + mask) & ~mask
    }
    let square: Block = Block(rows: widened(block.rows), columns: widened(block.columns))
      .clipped(to: layout.bounds)
    let counts: SIMD8<Int32> = counts(in: square, atLevel: level, among: states)
    let isFull: Bool = layout.population(of: block) == block.rows.count * block.columns.count
    return isFull && counts.max() == counts.wrappedSum() ? PixelShares(census: counts) : nil
  }

  @inline(__always)
  private func counts(in block: Block, atLevel level: Int, among states: [Health]) -> SIMD8<Int32> {
    var counts: SIMD8<Int32> = level > 0 ? sum(block, atLevel: level) : count(states, in: block)
    counts[Health.healthy.rawValue] += Int32(layout.population(of: block))
    return counts
  }

  /// The change in a block's counts since everyone was healthy, from the stored sums.
  @inline(__always)
  private func sum(_ block: Block, atLevel level: Int) -> SIMD8<Int32> {
    let shift = 6 + level
    var counts = SIMD8<Int32>.zero
    for row in block.rows.lowerBound >> shift...(block.rows.upperBound - 1) >> shift {
      for column in block.columns.lowerBound >> shift...(block.columns.upperBound - 1) >> shift {
        counts &+= change(atLevel: level, row: row, column: column)
      }
    }
    return counts
  }

  /// The same change, from the tiles themselves.
  @inline(__always)
  private func count(_ states: [Health], in block: Block) -> SIMD8<Int32> {
    var counts = SIMD8<Int32>.zero
    for health in states {
      let count = Int32(count(self[health], in: block))
      counts[health.rawValue] += count
      counts[Health.healthy.rawValue] -= count
    }
    if census.isolated > 0 { counts[Census.isolatedLane] = Int32(count(isolated, in: block)) }
    return counts
  }

  @inline(__always)
  private func count(_ set: PeopleView, in block: Block) -> Int {
    var count = 0
    for tileRow in block.rows.lowerBound >> 6...(block.rows.upperBound - 1) >> 6 {
      let rows = Selection.part(of: block.rows, inTile: tileRow)
      for tileColumn in block.columns.lowerBound >> 6...(block.columns.upperBound - 1) >> 6 {
        let tile = tiling.tile(row: tileRow, column: tileColumn)
        guard !set.isEmpty(in: tile) else { continue }
        let columns = Selection.part(of: block.columns, inTile: tileColumn)
        let places = rows.count * columns.count
        if places == 64 * 64 {
          count += set.count(in: tile)
        } else if set.count(in: tile) == 64 * 64 {
          count += places
        } else {
          let (word, members) = (Bitmap.word(for: columns), set.view(of: tile))
          for row in rows { count += (members[row] & word).nonzeroBitCount }
        }
      }
    }
    return count
  }
}
