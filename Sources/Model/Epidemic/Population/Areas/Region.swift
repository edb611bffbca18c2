/// The people of an area in one grid, worked out a tile at a time so that it takes no memory. It
/// is valid until the grid next changes.
indirect enum Region {
  /// With a way to list its tiles, and at most how many people it has.
  case set(PeopleView, size: Int, tiles: () -> [Tile])
  case block(Block, Tiling)
  case shape(Selection)
  /// Not drawn beforehand, since it may cover millions of tiles.
  case disc(Place, radius: Int, Tiling)
  case near(Region, radius: Int, Tiling)
  /// By people's numbers.
  case those((Int) -> Bool, Tiling)
  case both(Region, Region)
  case without(Region, Region)
  case any([Region], Tiling)

  /// If `monitor` is cancelled it may lack some people, and whatever goes through its tiles throws.
  init(_ areas: [Area], in grid: PeopleReader, monitor: WorkMonitor = WorkMonitor()) {
    let shapes = areas.filter(\.isShape)
    var parts = areas.filter { !$0.isShape }.map { Region($0, in: grid, monitor: monitor) }
    if shapes.count == 1 { parts.append(Region(shapes[0], in: grid)) }
    if shapes.count > 1 { parts.append(Region(drawing: shapes, in: grid)) }
    self = parts.count == 1 ? parts[0] : .any(parts, grid.tiling)
  }

  /// A `random` counts as everyone that it could pick from.
  init(_ area: Area, in grid: PeopleReader, monitor: WorkMonitor = WorkMonitor()) {
    switch area {
    case .person, .block, .center, .all, .random, .each, .friends:
      self = .block(area.reach(in: grid.layout).clipped(to: grid.layout.bounds), grid.tiling)
    case .circle(let middle, let radius):
      self = .disc(middle, radius: radius, grid.tiling)
    case .line, .ring:
      self.init(drawing: [area], in: grid)
    case .state(let health):
      self = .set(grid[health], size: grid.census[health]) { grid.tiles(holding: health) }
    case .isolated:
      self = .set(grid.isolated, size: grid.census.isolated, tiles: grid.tilesHoldingIsolated)
    case .tag(let name):
      if let (people, count, tiles) = grid.tag(name) ?? grid.variant(name) {
        self = .set(people, size: count) { tiles.sorted }
      } else if let box: SubgroupBoxes.Box = grid.layout.boxes?[name] {
        self = .block(box.block, grid.tiling)
      } else if let row = grid.states.table.number(of: name).map({ grid.states.cells[$0] }) {
        let all = Region.set(row.people.readOnly, size: grid.count(in: row)) {
          grid.tiles(holding: row.look)
        }
        let others = grid.states.table.own.filter { !row.isOwn && $0.look == row.look }
        self = others.reduce(all) { $0.linked(.except(.tag($1.name)), in: grid) }
      } else if name == Variants.original {
        let infected: Region = Region(
          [.state(.exposed), .state(.sick), .state(.recovered), .state(.dead)], in: grid)
        self = grid.variantNames.reduce(infected) { $0.linked(.except(.tag($1)), in: grid) }
      } else {
        self = .any([], grid.tiling)
      }
    case .within(let radius, let form, let layer):
      let start = Region(form, in: grid, monitor: monitor)
      self =
        grid.network == nil
        ? .near(start, radius: radius, grid.tiling)
        : (try? start.following(radius, linksOn: layer, in: grid, monitor)) ?? start
    case .hubs(let amount):
      let isHub = try? grid.network?.hubs(
        amount.count(inGroupOf: grid.layout.size), monitor: monitor)
      self = .those(isHub ?? { _ in false }, grid.tiling)
    case .chain(let first, let links):
      self = links.reduce(Region(first, in: grid, monitor: monitor)) {
        $0.linked($1, in: grid, monitor: monitor)
      }
    }
  }

  private init(drawing shapes: [Area], in grid: PeopleReader) {
    let selection = Selection(grid.tiling)
    for shape in shapes { shape.forEachBlock(in: grid.layout) { selection.insert($0) } }
    self = .shape(selection)
  }

  /// The immune whom a variant that escapes could infect.
  init(escapedBy name: String, in grid: PeopleReader) {
    let number = ([Variants.original] + grid.variantNames).firstIndex(of: name)
    var recovered = Region(.state(.recovered), in: grid).linked(.except(.tag(name)), in: grid)
    if let earlier = number.flatMap(grid.immuneFromEarlier) {
      recovered = .without(recovered, .set(earlier, size: 0) { [] })
    }
    self = .any([recovered, Region(.state(.vaccinated), in: grid)], grid.tiling)
  }

  /// The member nearest to a place. A tie goes to the first in reading order.
  func member(nearest place: Place, in tiling: Tiling, monitor: WorkMonitor) throws(EpidemicError)
    -> Place?
  {
    if contains(place, in: tiling.shapes.tile(holding: place)) { return place }
    func rank(_ row: Int, _ column: Int) -> (distance: Int, row: Int, column: Int) {
      let offset = SIMD2(row - place.row, column - place.column)
      return ((offset &* offset).wrappedSum(), row, column)
    }
    func leastDistance(to tile: Tile) -> Int {
      let corner = tiling.origin(of: tile)
      return rank(
        min(max(place.row, corner.row), corner.row + 63),
        min(max(place.column, corner.column), corner.column + 63)
      ).distance
    }
    var best = (distance: Int.max, row: 0, column: 0)
    for (least, tile) in tiles.map({ (leastDistance(to: $0), $0) }).sorted(by: <) {
      guard least <= best.distance else { break }
      try monitor.check()
      let corner = tiling.origin(of: tile)
      var people = members(in: tile)
      people.keep { row, column in
        if case let own = rank(corner.row + row, corner.column + column), own < best { best = own }
        return true
      }
    }
    return best.distance == .max ? nil : Place(row: best.row, column: best.column)
  }

  func linked(_ link: Area.Link, in grid: PeopleReader, monitor: WorkMonitor = WorkMonitor())
    -> Region
  {
    let other = Region(link.form, in: grid, monitor: monitor)
    return if case .in = link { .both(self, other) } else { .without(self, other) }
  }

  /// With everyone who is at most so many links from a member.
  private func following(
    _ count: Int, linksOn layer: String?, in grid: PeopleReader, _ monitor: WorkMonitor
  ) throws(EpidemicError) -> Region {
    let number = layer.flatMap(grid.rule.layers.number)
    let reached = Selection(grid.tiling)
    var latest = self
    for _ in 0..<count {
      let found = Selection(grid.tiling)
      try latest.forEachPerson(in: grid.tiling, monitor: monitor) { person in
        let places = grid.network?.partners(of: person, on: number).map(
          grid.layout.place(ofPerson:))
        for place in places ?? [] where !reached.people.contains(place) {
          reached.insert(place)
          found.insert(place)
        }
      }
      latest = .shape(found)
    }
    return .any([self, .shape(reached)], grid.tiling)
  }

  func forEachPerson(in tiling: Tiling, monitor: WorkMonitor, _ body: (Int) -> Void)
    throws(EpidemicError)
  {
    try forEachTile(monitor: monitor) { tile in
      var people = members(in: tile)
      people.keep { row, column in
        body(tiling.person(at: TileSpot(tile, row: row, column: column)))
        return true
      }
    }
  }

  /// Every tile with a member, once, and perhaps some with none.
  var tiles: [Tile] {
    switch self {
    case .set(_, _, let tiles): tiles()
    case .block(let block, let tiling): tiling.tiles(covering: block)
    case .shape(let selection): selection.tiles
    case .disc(let middle, let radius, let tiling):
      tiling.tiles(
        covering: Area.circle(middle, radius: radius).reach(in: tiling.layout)
          .clipped(to: tiling.layout.bounds))
    case .near(let region, _, let tiling): tiling.tiles(around: region.tiles)
    case .those(_, let tiling): tiling.tiles(covering: tiling.layout.bounds)
    case .both(let one, let two): one.size <= two.size ? one.tiles : two.tiles
    case .without(let region, _): region.tiles
    case .any(let regions, let tiling): tiling.distinct(regions.flatMap(\.tiles))
    }
  }

  func members(in tile: Tile) -> Bitmap {
    var people = Bitmap()
    switch self {
    case .set(let set, _, _): return set[tile]
    case .block(let block, let tiling): return tiling.part(of: block, in: tile)
    case .shape(let selection): return selection.people[tile]
    case .disc(let middle, let radius, let tiling):
      let corner: Place = tiling.origin(of: tile)
      for row in 0..<Bitmap.side where abs(corner.row + row - middle.row) <= radius {
        let half: Int = Area.halfWidth(radius: radius, rowsAway: corner.row + row - middle.row)
        let left: Int = middle.column - corner.column - half
        people.rows[row] = Bitmap.word(for: (left..<left + 2 * half + 1).clamped(to: 0..<64))
      }
      people.formIntersection(tiling.shapes[tile])
    case .near(let region, let radius, let tiling):
      people = Bitmap(within: radius) { direction in
        let near = tiling.neighbour(direction, of: tile)
        return region.isSurelyEmpty(in: near) ? nil : region.members(in: near)
      }
      people.formIntersection(tiling.shapes[tile])
    case .those(let isMember, let tiling):
      people = tiling.shapes[tile].copy
      people.keep { isMember(tiling.person(at: TileSpot(tile, row: $0, column: $1))) }
    case .both(let one, let two):
      guard !isSurelyEmpty(in: tile) else { break }
      var other = two.members(in: tile)
      people = one.members(in: tile)
      other.withView { people.formIntersection($0) }
    case .without(let one, let two):
      var other = two.members(in: tile)
      people = one.members(in: tile)
      other.withView { people.subtract($0) }
    case .any(let regions, _):
      for region in regions where !region.isSurelyEmpty(in: tile) {
        var other = region.members(in: tile)
        other.withView { people.formUnion($0) }
      }
    }
    return people
  }

  func contains(_ place: Place, in tile: Tile) -> Bool {
    switch self {
    case .set(let set, _, _): return set.contains(place)
    case .block(let block, _): return block.contains(place)
    case .both(let one, let two):
      return one.contains(place, in: tile) && two.contains(place, in: tile)
    case .without(let one, let two):
      return one.contains(place, in: tile) && !two.contains(place, in: tile)
    default:
      var people = members(in: tile)
      return people.withView { $0[place.row & 63] >> UInt64(place.column & 63) & 1 == 1 }
    }
  }

  func count(in tile: Tile) -> Int {
    if case .set(let set, _, _) = self { return set.count(in: tile) }
    guard !isSurelyEmpty(in: tile) else { return 0 }
    var people = members(in: tile)
    return people.withView { $0.count }
  }

  func count(monitor: WorkMonitor) throws(EpidemicError) -> Int {
    if case .set(_, let size, _) = self { return size }
    var total = 0
    try forEachTile(monitor: monitor) { total += count(in: $0) }
    return total
  }

  func forEachTile(monitor: WorkMonitor, _ body: (Tile) throws(EpidemicError) -> Void)
    throws(EpidemicError)
  {
    try monitor.check()
    for tile in tiles where !isSurelyEmpty(in: tile) {
      try monitor.check()
      try body(tile)
    }
  }

  /// The smallest block around its members, if there are any.
  func bounds(in tiling: Tiling, monitor: WorkMonitor) throws(EpidemicError) -> Block? {
    var bounds: Block?
    try forEachTile(monitor: monitor) { tile in
      var people = members(in: tile)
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

  /// A rough number of people, to choose the shorter of two lists of tiles without making both.
  var size: Int {
    switch self {
    case .set(_, let size, _): size
    case .block(let block, _): block.rows.count * block.columns.count
    case .shape(let selection): selection.tiles.count * Bitmap.side
    case .disc(_, let radius, _): min(radius, 200_000) * min(radius, 200_000) * 4
    case .near(let region, _, _): region.size * 9
    case .those(_, let tiling): tiling.layout.size
    case .both(let one, let two): min(one.size, two.size)
    case .without(let region, _): region.size
    case .any(let regions, _): regions.reduce(0) { $0 + $1.size }
    }
  }

  func isSurelyEmpty(in tile: Tile) -> Bool {
    switch self {
    case .set(let set, _, _): set.isEmpty(in: tile)
    case .shape(let selection): selection.people.isEmpty(in: tile)
    case .both(let one, let two): one.isSurelyEmpty(in: tile) || two.isSurelyEmpty(in: tile)
    case .block(let block, let tiling): !tiling.overlaps(block, tile)
    case .without(let region, _): region.isSurelyEmpty(in: tile)
    case .disc, .near, .those, .any: false
    }
  }
}
