/// Changes that are not steps: edits to people, and to the rule.
struct PeopleEditor {
  /// An edit whose people have been found, ready to commit.
  struct Prepared {
    fileprivate let treatment: Treatment
    fileprivate let variant: String?
    fileprivate let reachesImmune: Bool
    fileprivate let selection: Selection
    fileprivate let tiles: [Tile]
    let outcome: EditOutcome
  }

  let changer: PeopleChanger

  /// The read phase of an edit: finds the people aside, so that cancelling changes nothing.
  func prepare(
    _ edit: Edit, draws: Draws, in grid: PeopleReader, monitor: WorkMonitor
  ) throws(EpidemicError) -> Prepared {
    let selection = changer.emptySelection()
    do {
      let escaped = edit.escapingVariant(under: grid.rule).map { Region(escapedBy: $0, in: grid) }
      let center = try firstCaseAtCenter(of: edit, escaped, in: grid, monitor)
      var picks: [EditOutcome.Pick] = []
      for (position, typed) in edit.areas.enumerated() {
        try monitor.check()
        let area = typed == .center ? center.map(Area.person) ?? typed : typed
        let pick = try select(
          area, for: edit.treatment, or: escaped, into: selection, draws.branch(position), grid,
          monitor)
        if let pick { picks.append(pick) }
      }
      let tiles = selection.tiles
      try changer.requireMemory { _ in
        growth(of: grid, under: edit.treatment, of: selection.people.readOnly, in: tiles)
          + (escaped == nil
            ? 0 : growth(of: grid, under: .cure, of: selection.people.readOnly, in: tiles))
          + (edit.variant == nil ? 0 : grid.footprint.growth(ofOneSetIn: tiles.count))
      }
      var found = count(selection, in: tiles, of: grid)
      if let escaped { narrow(selection, in: tiles, toHealthyAnd: escaped, of: grid, &found) }
      let changed = countChanged(by: edit.treatment, among: selection, found, in: tiles, of: grid)
      var outcome = EditOutcome(found: found, changed: changed, picks: picks)
      outcome.center = center
      return Prepared(
        treatment: edit.treatment, variant: edit.variant, reachesImmune: escaped != nil,
        selection: selection, tiles: tiles, outcome: outcome)
    } catch {
      selection.removeAll()
      throw error
    }
  }

  /// The write phase. Nothing may change the grid between `prepare` and this.
  func commit(_ edit: Prepared, to people: People) {
    let destination = edit.treatment.destination.flatMap(people.states.table.number)
    guard let result = edit.treatment.newState ?? destination.map({ people.states.cells[$0].look })
    else { return retag(edit, in: people) }
    let variant: Int = edit.variant.map(people.variants.number) ?? 0
    if variant > 0 { people.followRule() }
    if destination != nil { people.planes.use(.noCase) }
    let (selected, transitions) = (edit.selection.people, StateTransitions(in: people))

    let sources = edit.treatment.appliesTo.filter { people.census[$0] > 0 }
    changer.change(edit.tiles) { _, tile, change in
      if edit.reachesImmune {
        transitions.overcomeImmunity(of: selected.view(of: tile), with: variant, in: tile, &change)
      }
      if let destination {
        transitions.move(selected: selected, to: destination, in: tile, &change)
      } else if result == .sick {
        transitions.infect(selected: selected, variant: variant, in: tile, &change)
      } else {
        for health in sources {
          transitions.move(
            selected: selected, from: health, to: result.rawValue, as: .cured, in: tile, &change)
        }
      }
      selected.removeAll(in: tile)
    }
    for look in Health.allCases where people.census[look] > 0 { people.planes.use(.look(look)) }
    if result == .healthy || destination != nil { people.tracing.dropCured(in: people) }
    // Contacts that travel ignore everyone's state, unless the traveller is cured or counts the neighbours.
    Stepper(changer).revise(
      around: edit.tiles, in: people.reader,
      travellersStand: edit.treatment != .cure && destination == nil
        && people.rule.contacts != .atLeastOne)
  }

  func setRule(_ new: Rule, with table: StateTable, of people: People) throws(EpidemicError) {
    let old = people.rule
    // At step 0 the rule is the starting one, as if it had been set before the first case.
    let afresh = people.moment.step == 0
    let retimed = people.states.all.filter {
      $0.number < table.stays.count && ($0.stay != table.stays[$0.number] || new.time != old.time)
        && people.census[$0.look] > 0
    }
    let restarts =
      afresh && people.census[.sick] > 0
      && (new.silent != .never || old.silent != .never || new.symptomsAfter != old.symptomsAfter
        || new.time != old.time)
    let tiles = people.tiling.tiles(
      holding: (retimed.map(\.people) + (restarts ? [people[.sick]] : [])).map(\.readOnly))
    try changer.requireMemory { _ in
      people.reader.footprint.growth(toRetime: tiles, under: new, with: table)
    }

    changer.nextStep.discard()
    people.adopt(new, with: table)
    if people.totals.totalCases > 0,
      new.routes.count != old.routes.count || new.escapes != old.escapes
        || new.neighbours != old.neighbours
    {
      people.tiling.forEachTile { if people.mightSpread(from: $0) { people.front.insert($0) } }
    }
    let transitions = StateTransitions(in: people)
    changer.change(tiles) { _, tile, change in
      for row in retimed {
        transitions.startTimers(of: row.number, afresh: afresh, in: tile, &change)
      }
      if restarts { transitions.details?.restart(in: tile, &change) }
    }
  }

  /// As a run's first case, `center` is whoever is nearest the middle and can catch it.
  private func firstCaseAtCenter(
    of edit: Edit, _ escaped: Region?, in grid: PeopleReader, _ monitor: WorkMonitor
  )
    throws(EpidemicError) -> Place?
  {
    guard edit.treatment == .infect, edit.areas.contains(.center), grid.totalCases == 0
    else { return nil }
    let open = Region.any(
      [Region(.state(.healthy), in: grid)] + [escaped].compactMap { $0 }, grid.tiling)
    return try open.member(nearest: grid.layout.center, in: grid.tiling, monitor: monitor)
  }

  /// Leaves those who can catch it, and counts the immune among them as healthy.
  private func narrow(
    _ selection: Selection, in tiles: [Tile], toHealthyAnd escaped: Region, of grid: PeopleReader,
    _ found: inout Census
  ) {
    for tile in tiles {
      var open = escaped.members(in: tile)
      open.formIntersection(selection.people.view(of: tile))
      for health in [Health.recovered, .vaccinated] {
        let reached = open.withView { grid[health].count(among: $0, in: tile) }
        found[health] -= reached
        found[.healthy] += reached
      }
      open.formUnion(grid[.healthy].view(of: tile))
      open.withView { open in selection.people.update(tile) { $0.formIntersection(open) } }
    }
  }

  /// Returns what a `random` had to choose from. `escaped` is the immune whom an `infect` can change too.
  private func select(
    _ area: Area, for treatment: Treatment, or escaped: Region?, into selection: Selection,
    _ draws: Draws, _ grid: PeopleReader, _ monitor: WorkMonitor
  ) throws(EpidemicError) -> EditOutcome.Pick? {
    if case .friends(let askers) = area {
      // No one has a tag with no name, so anyone may be asked.
      let asking = Selection(grid.tiling)
      let pick = try select(
        askers, for: .tag(""), or: nil, into: asking, draws.branch(0), grid, monitor)
      try Region.shape(asking).forEachPerson(in: grid.tiling, monitor: monitor) { person in
        guard let partners = grid.network?.partners(of: person), !partners.isEmpty else { return }
        let friend = partners[Draws.scale(draws.branch(1)[person], to: partners.count)]
        selection.insert(grid.layout.place(ofPerson: friend))
      }
      return pick
    }
    guard !area.isShape else {
      area.forEachBlock(in: grid.layout) { selection.insert($0) }
      try changer.requireMemory()
      return nil
    }
    let region = Region(area, in: grid, monitor: monitor)
    var subjects = region.linked(treatment.subjects, in: grid)
    if let escaped { subjects = .any([subjects, .both(region, escaped)], grid.tiling) }
    guard let amount = area.randomAmount else {
      let people = area.eachChance == nil ? region : subjects
      try people.forEachTile(monitor: monitor) { tile throws(EpidemicError) in
        var members: Bitmap = people.members(in: tile)
        if let chance = area.eachChance {
          members.keepEach(withChance: chance, inTileAt: grid.tiling.origin(of: tile), draws)
        }
        selection.insert(&members, in: tile)
        if tile.isMultiple(of: 251) { try changer.requireMemory() }
      }
      return nil
    }
    var whole = grid.layout.size
    var eligible = try Region(treatment.subjects.form, in: grid).count(monitor: monitor)
    if case .except = treatment.subjects { eligible = whole - eligible }
    if area != .random(amount) || escaped != nil {
      if case .share = amount { whole = try region.count(monitor: monitor) }
      eligible = try subjects.count(monitor: monitor)
    }
    let wanted = amount.count(inGroupOf: whole)
    try RandomPick(
      region: subjects, eligible: eligible, grid: grid, changer: changer, draws: draws
    )
    .add(wanted, to: selection, monitor: monitor)
    return EditOutcome.Pick(amount: amount, whole: whole, eligible: eligible)
  }

  private func growth(
    of grid: PeopleReader, under treatment: Treatment, of selected: PeopleView, in tiles: [Tile]
  ) -> Int {
    let table = grid.states.table
    let destination = treatment.destination.flatMap(table.number).map { table.rows[$0].look }
    guard let result = treatment.newState ?? destination else {
      let digits = Timers.digitCount(for: treatment.quarantineSteps ?? 0)
      return grid.footprint.growth(toTag: treatment.tagName ?? "", in: tiles, selected: selected)
        + digits * grid.footprint.growth(ofOneSetIn: tiles.count)
    }
    let states = treatment.appliesTo.filter { grid.census[$0] > 0 } + [result]
    return grid.footprint.growth(
      toEdit: tiles, of: states, isMove: destination != nil, selected: selected)
  }

  private func retag(_ edit: Prepared, in people: People) {
    let (tags, selected) = (people.tags, edit.selection.people)
    guard let name = edit.treatment.tagName, let members = tags.people(name) else { return }
    let isAdding = edit.treatment != .untag(name)
    for tile in edit.tiles where name == Treatment.quarantineTag {
      selected.view(of: tile).split(by: members, in: tile) { some, hasTag in
        guard hasTag != isAdding else { return }
        people.timeQuarantine(of: some, for: edit.treatment.quarantineSteps ?? 0, in: tile)
      }
    }
    tags.absorb(isAdding ? edit.outcome.changed : -edit.outcome.changed, of: name, in: edit.tiles)
    people.followRule()
    changer.nextStep.discard()
    changer.change(edit.tiles) { _, tile, _ in
      let people = selected.view(of: tile)
      members.update(tile) { if isAdding { $0.formUnion(people) } else { $0.subtract(people) } }
      selected.removeAll(in: tile)
    }
  }

  private func countChanged(
    by treatment: Treatment, among selection: Selection, _ found: Census, in tiles: [Tile],
    of grid: PeopleReader
  ) -> Int {
    guard treatment.newState == nil else { return treatment.appliesTo.reduce(0) { $0 + found[$1] } }
    let named = Region.both(Region(treatment.subjects.form, in: grid), .shape(selection))
    let count = tiles.reduce(0) { $0 + named.count(in: $1) }
    return if case .except = treatment.subjects { found.total - count } else { count }
  }

  private func count(_ selection: Selection, in tiles: [Tile], of grid: PeopleReader) -> Census {
    var found = Census()
    for health in Health.allCases where grid.census[health] > 0 {
      let members = grid[health]
      for tile in tiles where !members.isEmpty(in: tile) {
        found[health] +=
          selection.people.isMixed(tile)
          ? members.count(among: selection.people.view(of: tile), in: tile)
          : members.count(in: tile)
      }
    }
    return found
  }
}
