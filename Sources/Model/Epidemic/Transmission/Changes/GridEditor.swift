/// Changes that are not steps: edits to people, and to the rule.
package struct GridEditor {
  /// An edit whose people have been found, ready to commit.
  package struct Prepared {
    fileprivate let treatment: Treatment
    fileprivate let variant: String?
    fileprivate let reachesImmune: Bool
    fileprivate let selection: Selection
    fileprivate let tiles: [Tile]
    package let outcome: EditOutcome
  }

  private let workspace: ChangeBuffers

  package init(_ workspace: ChangeBuffers) {
    self.workspace = workspace
  }

  /// The read phase of an edit: finds the people aside, so that cancelling changes nothing.
  package func prepare(
    _ edit: Edit, draws: Draws, in grid: GridReader, monitor: WorkMonitor
  ) throws(EpidemicError) -> Prepared {
    let selection = workspace.emptySelection(for: grid)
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
      try workspace.requireMemory(in: grid) { _ in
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
  package func commit(_ edit: Prepared, to grid: Grid) {
    grid.progress.idleSteps = 0
    guard let result = edit.treatment.newState else { return retag(edit, in: grid) }
    let variant: Int = edit.variant.map(grid.people.variants.number) ?? 0
    if variant > 0 { grid.followRule() }
    let (selected, transitions) = (edit.selection.people, StateTransitions(in: grid))
    let spreaders: Int = grid.people.census.spreaders
    defer {
      grid.progress.history.reproduction.recordStopped(
        max(0, spreaders - grid.people.census.spreaders))
    }
    let sources = edit.treatment.appliesTo.filter { grid.people.census[$0] > 0 }
    workspace.change(edit.tiles, of: grid) { _, tile, change in
      if edit.reachesImmune {
        transitions.overcomeImmunity(of: selected.view(of: tile), with: variant, in: tile, &change)
      }
      if result == .sick {
        transitions.infect(selected: selected, variant: variant, in: tile, &change)
      }
      for health in sources where result != .sick {
        transitions.move(
          selected: selected, from: health, to: result, as: .cured, in: tile, &change)
      }
      selected.removeAll(in: tile)
    }
    if grid.people.census[result] > 0 { grid.people.markUsed(result) }
    if result == .healthy { grid.progress.tracing.dropCured(in: grid.people) }
    // Contacts that travel ignore everyone's state, unless the traveller is cured or counts the neighbours.
    Stepper(workspace).revise(
      around: edit.tiles, in: grid.reader,
      travellersStand: edit.treatment != .cure && grid.progress.rule.contacts != .atLeastOne)
  }

  /// Changes the rule from the next step on. People in a state with no timer start counting now.
  package func setRule(_ new: Rule, of grid: Grid) throws(EpidemicError) {
    let (old, people) = (grid.progress.rule, grid.people)
    // At step 0 the rule is the starting one, as if it had been set before the first case.
    let afresh = grid.progress.step == 0
    let retimed = [Health.sick, .recovered, .vaccinated].filter {
      new.stay(in: $0) != old.stay(in: $0) && people.census[$0] > 0
    }
    let restarts: Bool =
      afresh && people.census[.sick] > 0
      && (new.silent != .never || old.silent != .never || new.symptomsAfter != old.symptomsAfter)
    let tiles = people.tiling.tiles(
      holding: (retimed + (restarts ? [.sick] : [])).map { people[$0].readOnly })
    try workspace.requireMemory(in: grid.reader) { _ in
      grid.reader.footprint.growth(toRetime: tiles, under: new)
    }

    (grid.progress.rule, grid.progress.idleSteps) = (new, 0)
    if let first: Rule = grid.progress.startingRule {
      grid.progress.history.noteRule(isChanged: !new.spreads(like: first), at: grid.progress.step)
    }
    workspace.nextStep.discard()
    grid.followRule()
    if people.census[.sick] > 0,
      new.hasTravel != old.hasTravel || new.escapes != old.escapes
        || new.neighbours != old.neighbours
    {
      people.tiling.forEachTile { if grid.reader.mightSpread(from: $0) { people.front.insert($0) } }
    }
    let transitions = StateTransitions(in: grid)
    workspace.change(tiles, of: grid) { _, tile, change in
      for health in retimed {
        transitions.startTimers(of: health, afresh: afresh, in: tile, &change)
      }
      if restarts { transitions.restartDetails(in: tile, &change) }
    }
  }

  /// As a run's first case, `center` is whoever is nearest the middle and can catch it.
  private func firstCaseAtCenter(
    of edit: Edit, _ escaped: Region?, in grid: GridReader, _ monitor: WorkMonitor
  )
    throws(EpidemicError) -> Place?
  {
    guard edit.treatment == .infect, edit.areas.contains(.center), grid.sample.totalCases == 0
    else { return nil }
    let open = Region.any(
      [Region(.state(.healthy), in: grid)] + [escaped].compactMap { $0 }, grid.tiling)
    return try open.member(nearest: grid.layout.center, in: grid.tiling, monitor: monitor)
  }

  /// Leaves those who can catch it, and counts the immune among them as healthy.
  private func narrow(
    _ selection: Selection, in tiles: [Tile], toHealthyAnd escaped: Region, of grid: GridReader,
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
    _ draws: Draws,
    _ grid: GridReader, _ monitor: WorkMonitor
  ) throws(EpidemicError) -> EditOutcome.Pick? {
    guard !area.isShape else {
      area.forEachBlock(in: grid.layout) { selection.insert($0) }
      try workspace.requireMemory(in: grid) { _ in 0 }
      return nil
    }
    let region = Region(area, in: grid)
    var subjects = region.linked(treatment.subjects, in: grid)
    if let escaped { subjects = .any([subjects, .both(region, escaped)], grid.tiling) }
    guard let amount = area.randomAmount else {
      let sieve: RandomSieve? = area.eachChance.map { RandomSieve($0, draws: draws) }
      let people: Region = sieve == nil ? region : subjects
      try people.forEachTile(monitor: monitor) { tile throws(EpidemicError) in
        var members: Bitmap = people.members(in: tile)
        sieve?.sift(&members, inTileAt: grid.tiling.origin(of: tile))
        selection.insert(&members, in: tile)
        if tile.isMultiple(of: 251) { try workspace.requireMemory(in: grid) { _ in 0 } }
      }
      return nil
    }
    var (whole, eligible) = (grid.layout.size, grid.value(of: .people([treatment.subjects.form])))
    if case .except = treatment.subjects { eligible = whole - eligible }
    if area != .random(amount) || escaped != nil {
      if case .share = amount { whole = try region.count(monitor: monitor) }
      eligible = try subjects.count(monitor: monitor)
    }
    let wanted = amount.count(inGroupOf: whole)
    try RandomPick(
      among: subjects, eligible: eligible, in: grid, workspace: workspace, draws: draws
    )
    .add(wanted, to: selection, monitor: monitor)
    return EditOutcome.Pick(amount: amount, whole: whole, eligible: eligible)
  }

  private func growth(
    of grid: GridReader, under treatment: Treatment, of selected: PeopleView, in tiles: [Tile]
  ) -> Int {
    guard let result = treatment.newState else {
      return grid.footprint.growth(toTag: treatment.tagName ?? "", in: tiles, selected: selected)
    }
    let states = treatment.appliesTo.filter { grid.census[$0] > 0 } + [result]
    return grid.footprint.growth(
      toEdit: tiles, between: states, under: grid.rule, selected: selected)
  }

  private func retag(_ edit: Prepared, in grid: Grid) {
    let (tags, selected) = (grid.people.tags, edit.selection.people)
    guard let name = edit.treatment.tagName, let members = tags.people(name) else { return }
    let isAdding = edit.treatment == .tag(name)
    tags.absorb(isAdding ? edit.outcome.changed : -edit.outcome.changed, of: name, in: edit.tiles)
    grid.followRule()
    workspace.nextStep.discard()
    workspace.change(edit.tiles, of: grid) { _, tile, _ in
      let people = selected.view(of: tile)
      members.update(tile) { if isAdding { $0.formUnion(people) } else { $0.subtract(people) } }
      selected.removeAll(in: tile)
    }
  }

  private func countChanged(
    by treatment: Treatment, among selection: Selection, _ found: Census, in tiles: [Tile],
    of grid: GridReader
  ) -> Int {
    guard let name = treatment.tagName else {
      return treatment.appliesTo.reduce(0) { $0 + found[$1] }
    }
    let members = grid.tag(name)?.people
    let tagged = tiles.reduce(0) {
      $0 + (members?.count(among: selection.people.view(of: $1), in: $1) ?? 0)
    }
    return treatment == .tag(name) ? found.total - tagged : tagged
  }

  private func count(_ selection: Selection, in tiles: [Tile], of grid: GridReader) -> Census {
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
