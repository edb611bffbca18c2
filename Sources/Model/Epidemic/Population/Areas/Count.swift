/// A number that a run has at each step.
package enum Count: Hashable, Sendable {
  /// No area may be random.
  case people([Area])
  case newCases, totalCases, totalDead

  package var areas: [Area] { if case .people(let areas) = self { areas } else { [] } }
}

extension GridReader {
  /// A state's or a tag's own count costs nothing per person.
  package func value(of count: Count, monitor: WorkMonitor) throws(EpidemicError) -> Int {
    switch count {
    case .people(let areas):
      if let crowd {
        crowd.census(of: areas).total
      } else {
        try Region(areas, in: self).count(monitor: monitor)
      }
    case .newCases: sample.newCases
    case .totalCases: sample.totalCases
    case .totalDead: sample.totalDead
    }
  }

  package func value(of count: Count) -> Int {
    (try? value(of: count, monitor: WorkMonitor())) ?? 0
  }

  package func census(of areas: [Area], monitor: WorkMonitor) throws(EpidemicError) -> Census {
    if let crowd { return crowd.census(of: areas) }
    let region = Region(areas, in: self)
    var found = Census()
    try region.forEachTile(monitor: monitor) { tile in
      var people = region.members(in: tile)
      people.withView { people in
        for health in Health.allCases {
          found[health] += self[health].count(among: people, in: tile)
        }
        found.isolated += isolated.count(among: people, in: tile)
      }
    }
    return found
  }

  /// One for each subgroup.
  package func censusOfSubgroups(monitor: WorkMonitor) throws(EpidemicError) -> [Census] {
    if let crowd { return layout.subgroups?.names.map { crowd.census(of: [.tag($0)]) } ?? [] }
    var all: [Census] = layout.boxes?.all.map { Census([.healthy: $0.size]) } ?? []
    for health in Health.allCases where health != .healthy && census[health] > 0 && !all.isEmpty {
      for tile in tiles(holding: health) {
        try monitor.check()
        tiling.forEachSubgroup(in: tile) { subgroup, people in
          let count: Int =
            people.map { self[health].count(among: $0, in: tile) } ?? self[health].count(in: tile)
          all[subgroup][health] += count
          all[subgroup][.healthy] -= count
        }
      }
    }
    return all
  }

  /// The smallest block around the people of some areas, if there are any.
  package func bounds(of areas: [Area], monitor: WorkMonitor) throws(EpidemicError) -> Block? {
    let region = Region(areas, in: self)
    var bounds: Block?
    try region.forEachTile(monitor: monitor) { tile in
      var people = region.members(in: tile)
      people.withView { people in
        let rows = (0..<Bitmap.side).filter { people[$0] != 0 }
        guard let top = rows.first, let bottom = rows.last else { return }
        let (columns, origin) = (rows.reduce(0) { $0 | people[$1] }, tiling.origin(of: tile))
        let (left, end) = (columns.trailingZeroBitCount, Bitmap.side - columns.leadingZeroBitCount)
        let block = Block(
          rows: origin.row + top..<origin.row + bottom + 1,
          columns: origin.column + left..<origin.column + end)
        bounds = bounds?.union(block) ?? block
      }
    }
    return bounds
  }
}
