/// Neighbours and travel in one pass, where only tags make people differ. It finds the contacts that
/// those two routes would, in far less time, but cannot tell who reached whom.
final class PlainSpreader: Spreader {
  /// What is known beforehand of some people's contacts, so that draws can be left out.
  private enum Contacts {
    case anywhere, farAway
    /// They have no healthy neighbour.
    case wastedAtHome
  }

  private let candidates: PaddedTile = PaddedTile()
  private let reached: PaddedTile = PaddedTile()
  private let spreaders: PlaceQueue = PlaceQueue()
  private let batch: ContactBatch = ContactBatch()
  private let travelContacts: TravelContacts
  private var classes: [PlainContacts] = []
  private var frontier: Bitmap = Bitmap()

  init(_ travellers: TravelTargets) {
    travelContacts = TravelContacts(travellers: travellers)
  }

  func tilesPerSlice(in grid: PeopleReader) -> Int {
    SpreadParameters(grid.rule).tilesPerSlice(isScaled: grid.rule.isScaled)
  }

  func spread(
    _ turns: Range<Int>, of step: PendingStep, in grid: PeopleReader,
    by parameters: SpreadParameters, _ draws: StepDraws
  ) {
    classes = (0..<1 << grid.kinds.tagCount).map { PlainContacts(of: $0, by: parameters, in: grid) }
    for turn in turns {
      let slot = step.waiting[turn]
      step.summaries[slot] = step.contacts.update(slot) { contacts in
        let hasSpreaders = spread(
          from: step.tiles[slot], in: grid, by: parameters, draws: draws, into: &contacts)
        return PendingStep.Summary(
          spillDirections: UInt16(contacts.spillDirections()), hasNoSpreaders: !hasSpreaders)
      }
    }
  }

  func canSpread(among people: People) -> Bool {
    let grid = people.reader
    guard grid.scaledRule?.differsInContacts != true else {
      return ClassSpreader.canInfectAnyone(among: people)
    }
    guard people.census[.healthy] > 0 else { return false }
    return people.rule.hasTravel
      || people.front.dropFirst { tile in
        guard grid.mightSpread(from: tile) else { return false }
        findFrontier(of: tile, in: grid, through: grid.neighbours)
        return !frontier.withView { $0.isEmpty }
      }
  }

  /// Finds the sick in a tile who are not isolated and have a healthy neighbour.
  @inline(__always)
  private func findFrontier(
    of tile: Tile, in grid: PeopleReader, through neighbours: Rule.Neighbours
  ) {
    let healthy = grid[.healthy]
    candidates.load(around: tile, down: grid.tiling.down) { healthy.view(of: $0) }
    candidates.find(grid[.sick].view(of: tile), touchingThrough: neighbours, into: &frontier)
    if grid.census.isolated > 0 { frontier.subtract(grid.isolated.view(of: tile)) }
  }

  /// Finds whom the tile's sick reach. Returns whether anyone there could spread at all.
  private func spread(
    from tile: Tile, in grid: PeopleReader, by spread: SpreadParameters, draws: StepDraws,
    into contacts: inout TileContacts
  ) -> Bool {
    let tiling = grid.tiling
    let differs = grid.scaledRule?.differsInContacts == true
    let draws = draws.narrowed(to: tiling.numbering(in: tile))
    if spread.ignoresNeighbours, grid.scaledRule?.differs(in: .travel) != true {
      (contacts, frontier) = (TileContacts(), grid.sickAtLarge(in: tile))
      return frontier.withView { takeChances($0, .farAway, in: tile, of: grid, by: spread, draws) }
        > 0
    }
    findFrontier(of: tile, in: grid, through: spread.neighbours)
    if spread.targets == .anyone {
      candidates.load(around: tile, down: tiling.down) { tiling.shapes[$0] }
    }
    let basic = SpreadParameters(basicWith: spread.factor)
    var count = frontier.withView { people in
      if differs || spread.hasTravel || spread.chance != .always {
        takeChances(people, .anywhere, in: tile, of: grid, by: spread, draws)
      } else if spread == basic {
        // The same code, but the compiler leaves out the branches on settings.
        infectNeighbours(of: people, by: basic, draws.contacts)
      } else {
        infectNeighbours(of: people, by: spread, draws.contacts)
      }
    }
    if spread.hasTravel {
      var others = grid.sickAtLarge(in: tile)
      frontier.withView { others.subtract($0) }
      count += others.withView {
        takeChances($0, .wastedAtHome, in: tile, of: grid, by: spread, draws)
      }
    }
    reached.move(into: &contacts)
    return count > 0
  }

  /// The rule when every contact is with a neighbour and infects. Returns how many people there were.
  @inline(__always)
  private func infectNeighbours(
    of people: BitmapView, by spread: SpreadParameters, _ draws: TileDraws
  ) -> Int {
    let (choices, neighbourhood) = (NeighbourChoices.shared, spread.neighbours.mask)
    return spreaders.visit(people) { row, column in
      let eligible = candidates.neighbours(row: row, column: column) & neighbourhood
      var draw = draws[row, column]
      let count = spread.contacts.count(from: &draw, factor: spread.factor) { eligible }
      reached.insert(choices.choose(count, of: eligible, by: draw), row: row, column: column)
    }
  }

  /// The whole rule, with chance, travel and tags. Returns how many people there were.
  @inline(never)
  private func takeChances(
    _ people: BitmapView, _ contacts: Contacts, in tile: Tile, of grid: PeopleReader,
    by spread: SpreadParameters, _ draws: StepDraws.InTile
  ) -> Int {
    var total = 0
    grid.kinds.split(people, in: tile) { people, tags in
      let own = classes[tags]
      let size = spreaders.list(people)
      total += size
      for start in stride(from: 0, to: size, by: ContactBatch.capacity) {
        var count = batch.call(
          spreaders.places.cells, start..<min(size, start + ContactBatch.capacity), by: spread,
          factor: own.factor, among: candidates, draws.contacts)
        if spread.hasTravel {
          travelContacts.set(
            out: batch.entries.cells, count: count, allTravel: contacts == .farAway, own,
            draws.travel, in: grid.tiling)
        }
        guard contacts == .anywhere else { continue }
        count = batch.choose(for: count, among: candidates, spread.neighbours.mask, draws.chance)
        while count > 0 {
          infect(batch.attempt(for: &count, own.best), own, from: grid.tiling.origin(of: tile))
        }
      }
    }
    return total
  }

  /// Takes in the batch's hits on those who are susceptible enough.
  @inline(__always)
  private func infect(_ count: Int, _ own: PlainContacts, from origin: Place) {
    for index in 0..<count {
      let hit = batch.hits[index]
      let (row, column, direction) = (hit.place.row, hit.place.column, Int(hit.direction))
      let place = Place(
        row: origin.row &+ row &+ direction / 3 &- 1,
        column: origin.column &+ column &+ direction % 3 &- 1)
      reached.insert(direction, if: own.infects(place, by: hit.draw), row: row, column: column)
    }
  }
}

/// What the rule comes to for those of the sick who have the same scaled tags.
struct PlainContacts {
  let factor: Int
  let travel: DrawThreshold
  /// The chance that a contact infects the most susceptible. Most contacts fail it, and need no more.
  let best: DrawThreshold
  /// In billionths, before the other's susceptibility.
  private let chance: Double
  private let kinds: PersonKinds
  private let byTags: ZeroedBuffer<SIMD8<Double>>.Cells?

  init(of tags: Int, by spread: SpreadParameters, in grid: PeopleReader) {
    let values = grid.scaledRule?[PersonClass(subgroup: 0, tags: tags, variant: 0)]
    factor = max(1, values?.factor ?? spread.factor)
    travel = DrawThreshold(billionths: values?[.travel] ?? Double(spread.travel.billionths))
    chance = values?.factor == 0 ? 0 : values?[.chance] ?? Double(spread.chance.billionths)
    best = DrawThreshold(billionths: chance * (grid.scaledRule?.mostSusceptible ?? 1))
    kinds = grid.kinds
    byTags = grid.scaledRule.flatMap { $0.differsByTarget ? $0.byTags.cells : nil }
  }

  /// For a draw that has passed `best`.
  @inline(__always)
  func infects(_ place: @autoclosure () -> Place, by draw: UInt64) -> Bool {
    guard let byTags else { return true }
    let other = ScaledRule.Values(lanes: byTags[kinds.kind(at: place())])
    return Double(Draws.scale(draw, to: Chance.scale)) < chance * other.susceptibility
  }
}
