/// The route of pools and vectors. Its cases have no person for a source, so it works on the whole group
/// and not tile by tile: those who pass it on feed each stock, and each stock infects its subgroup.
struct StockRoute {
  private let grid: PeopleReader
  private let rule: ScaledRule
  private var moment: Moment { grid.next }

  /// `nil` if no stock acts in the run.
  init?(in grid: PeopleReader) {
    guard let rule = grid.scaledRule, !grid.states.table.stocks.isEmpty
    else { return nil }
    self.grid = grid
    self.rule = rule
  }

  private var fed: [StockLevels.Part: Double] {
    let feeds = grid.states.table.rows.indices.map(grid.states.table.feeds)
    var fed: [StockLevels.Part: Double] = [:]
    for tile in grid.tiling.distinct(grid.tilesHoldingAnyButHealthy()) {
      grid.forEachStateThatSpreads(in: tile) { everyone, row, worth in
        grid.forEachClass(of: everyone, in: tile) { people, who in
          for (stock, amount) in feeds[row.number].enumerated() where amount > 0 {
            let part = StockLevels.Part(stock: stock, subgroup: who.subgroup, variant: who.variant)
            fed[part, default: 0] += amount * worth * Double(people.count)
          }
        }
      }
    }
    return fed
  }

  /// Goes from one person who would catch it at the highest rate to the next, and returns the levels as they
  /// will be afterwards. `check` may stop a long search.
  func spread(into sink: inout HitSink, check: () throws(EpidemicError) -> Void)
    throws(EpidemicError) -> StockLevels
  {
    var levels = grid.stockLevels
    var luck = DrawStream(moment.draws(.stock).branch(0))
    let acting = levels.pass(moment, fed: fed, under: rule) { Double(luck.binomial(Int($0), $1)) }
    let boxes = grid.layout.allBoxes
    let most = rule.mostSusceptible * grid.states.mostCatching
    for (part, units) in acting {
      let force = rule.force(of: units, in: part, at: moment)
      let best = -PortableMath.expLessOne(-force * most)
      let contacts = ClassContacts(
        of: PersonClass(subgroup: part.subgroup, tags: 0, variant: part.variant), under: rule,
        in: grid, multiplier: 1, checksState: true, heedsQuarantine: false)
      let gaps = GeometricGaps(chance: best)
      let box = boxes[part.subgroup]
      var stream = DrawStream(
        moment.draws(.stock).branch(1 + part.stock).branch(4 * part.subgroup + part.variant))
      sink.route = RouteName.number(ofStock: part.stock)
      var person = gaps[stream.next()]
      for tried in 1... {
        guard person < box.size else { break }
        let place = box.place(ofPerson: box.first + person)
        let (catches, escaping) = contacts.openness(at: place)
        let own = catches * escaping * contacts.susceptibility(at: place, in: part.subgroup)
        let draws = Draws(key: stream.next())
        if own == most
          || own > 0
            && PortableMath.uniform(draws[0]) * best < -PortableMath.expLessOne(-force * own)
        {
          sink.add(
            contacts.shapes.spot(of: place), by: .nobody, variant: part.variant, ticket: draws[1])
        }
        if tried.isMultiple(of: 1 << 16) { try check() }
        person += 1 + gaps[stream.next()]
      }
    }
    sink.flush()
    return levels
  }
}
