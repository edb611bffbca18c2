extension PeopleReader {
  /// Costs time for each pixel, not for each person, once a pixel covers a tile or more.
  func picture(of window: PictureWindow, highlighting areas: [Area] = []) -> Picture {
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

    let boxed: [Int32]? = layout.boxes.map { populations(of: $0, rows: rows, columns: columns) }
    let showsVariants: Bool = variantCount > 0
    func paint(_ down: Range<Int>, _ across: Range<Int>) {
      if let boxed,
        down.allSatisfy({ row in across.allSatisfy { boxed[row * columns.count + $0] == 0 } })
      {
        return
      }
      let all: Block = Block(rows: rows[down.lowerBound], columns: columns[across.lowerBound])
        .union(Block(rows: rows[down.upperBound - 1], columns: columns[across.upperBound - 1]))
      let common: PixelShares? =
        exact.isEmpty && highlight == nil && !showsVariants
        ? commonPatch(around: all, among: others) : nil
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
          let block = Block(rows: rows[row], columns: columns[column])
          let index = row * columns.count + column
          guard !block.isEmpty else { continue }
          let population: Int32 = boxed?[index] ?? Int32(layout.population(of: block))
          guard population > 0 else { continue }
          var counts: SIMD8<Int32> = change(in: block, atLevel: level, among: others)
          counts[Health.healthy.rawValue] += population
          patches[index] =
            highlight?.patch(row: row, column: column, of: counts) ?? PixelShares(census: counts)
          if !exact.isEmpty { exact[index] = counts }
          guard boxed != nil || showsVariants else { continue }
          patches[index].note(
            variant: showsVariants
              ? variant(in: block, sick: Int(counts[Health.sick.rawValue])) : 0,
            emptiness: boxed == nil ? 0 : 31 - (31 * Int(population) + block.area / 2) / block.area)
        }
      }
    }
    // In squares, since most of a large image lies where everyone is alike.
    for top in stride(from: 0, to: rows.count, by: 12) {
      for left in stride(from: 0, to: columns.count, by: 12) {
        paint(top..<min(top + 12, rows.count), left..<min(left + 12, columns.count))
      }
    }
    var picture = Picture(
      window: window, patches: patches, counts: exact,
      hasWake: rule.sickFor == nil && !rule.hasTravel && !rule.hasOtherRoutes
        && rule.lifespan == nil && !showsVariants && rule.isOfSettingsInSteps,
      hasBoxes: layout.boxes != nil)
    for row in states.all where row.isOwn && count(in: row) > 0 {
      if picture.ownShares.isEmpty { picture.ownShares = patches.map { _ in .zero } }
      picture.ownStates = rule.model.states
      for index in patches.indices
      where patches[index][lane: row.look.rawValue] > 0
        || row.look == .sick && patches[index][.isolated] > 0
      {
        let seen = sample(
          of: Block(rows: rows[index / columns.count], columns: columns[index % columns.count]))
        guard case let own = count(row.people.readOnly, in: seen), own > 0 else { continue }
        picture.ownShares[index][row.ownNumber] = UInt8(
          255 * own / max(own, count(self[row.look], in: seen)))
      }
    }
    return picture
  }

  /// All of a small block, and of a large one only the tile in the middle.
  private func sample(of block: Block) -> Block {
    guard block.area > 16_384 else { return block }
    let corner: Place = tiling.origin(of: tiling.shapes.tile(holding: block.middle))
    return Block(rows: corner.row..<corner.row + 64, columns: corner.column..<corner.column + 64)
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
    var counts: SIMD8<Int32> = change(in: square, atLevel: level, among: states)
    counts[Health.healthy.rawValue] += Int32(layout.population(of: square))
    let isFull: Bool = layout.population(of: block) == block.rows.count * block.columns.count
    return isFull && counts.max() == counts.wrappedSum() ? PixelShares(census: counts) : nil
  }

  /// The people under each pixel. It costs time for each pixel, however many boxes there are.
  private func populations(of boxes: SubgroupBoxes, rows: [Range<Int>], columns: [Range<Int>])
    -> [Int32]
  {
    var people: [Int32] = Array(repeating: 0, count: rows.count * columns.count)
    for part in boxes.all.flatMap({ [$0.parts.full, $0.parts.short] }) where !part.isEmpty {
      let widths: [(Int, Int)] = columns.indices.lazy.filter { columns[$0].overlaps(part.columns) }
        .map { ($0, columns[$0].clamped(to: part.columns).count) }
      for row in rows.indices where !widths.isEmpty && rows[row].overlaps(part.rows) {
        let height: Int = rows[row].clamped(to: part.rows).count
        for (column, width) in widths {
          people[row * columns.count + column] += Int32(height * width)
        }
      }
    }
    return people
  }

  /// That of one of a block's sick, picked by noise.
  private func variant(in block: Block, sick: Int) -> Int {
    guard sick > 0 else { return 0 }
    let seen: Block = sample(of: block)
    var counts: SIMD4<Int> = .zero
    for tileRow in seen.rows.lowerBound >> 6...(seen.rows.upperBound - 1) >> 6 {
      for tileColumn in seen.columns.lowerBound >> 6...(seen.columns.upperBound - 1) >> 6 {
        let tile: Tile = tiling.tile(row: tileRow, column: tileColumn)
        let people = self[.sick].view(of: tile)
        let word = Bitmap.word(for: seen.columns.inTile(from: 64 * tileColumn))
        for row in seen.rows.inTile(from: 64 * tileRow) where people[row] & word != 0 {
          counts[0] += (people[row] & word).nonzeroBitCount
          for index in 0..<variantCount {
            counts[index + 1] +=
              (people[row] & word & self[variant: index + 1].view(of: tile)[row]).nonzeroBitCount
          }
        }
      }
    }
    var rest: Int = Draws.scale(
      Draws(key: UInt64(block.rows.lowerBound)).branch(2)[block.columns.lowerBound], to: counts[0])
    for variant in 1...Variants.most {
      rest -= counts[variant]
      if rest < 0 { return variant }
    }
    return 0
  }

  @inline(__always)
  private func change(in block: Block, atLevel level: Int, among states: [Health]) -> SIMD8<Int32> {
    level > 0 ? sum(block, atLevel: level) : count(states, in: block)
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
      let rows = block.rows.inTile(from: 64 * tileRow)
      for tileColumn in block.columns.lowerBound >> 6...(block.columns.upperBound - 1) >> 6 {
        let tile = tiling.tile(row: tileRow, column: tileColumn)
        guard !set.isEmpty(in: tile) else { continue }
        let columns = block.columns.inTile(from: 64 * tileColumn)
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
