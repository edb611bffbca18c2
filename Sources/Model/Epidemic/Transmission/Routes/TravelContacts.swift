/// Contacts that travel, on their way from one lane to the step's `TravelTargets`.
///
/// Each has three draws in a row: whether it travels, whether it infects, and whom it reaches.
struct TravelContacts: ~Copyable {
  /// The list is sent on once it is this long.
  private static var batch: Int { 1_024 }
  private static var capacity: Int { batch + Rule.infectionFactors.upperBound + 8 }

  /// Where each journey's second draw is.
  private let counters: ZeroedBuffer<UInt64> = ZeroedBuffer(count: capacity)
  private let kinds: ZeroedBuffer<UInt8> = ZeroedBuffer(count: capacity)
  private let travellers: TravelTargets

  init(to travellers: TravelTargets) {
    self.travellers = travellers
  }

  /// Sends on those of the people's contacts that travel and infect. Unless `allTravel`, each is
  /// left with the number that stay at home.
  func set(
    out people: ZeroedBuffer<ContactBatch.Entry>.Cells, count: Int, allTravel: Bool,
    _ table: PersonKinds, _ draws: TileDraws, in layout: GroupLayout
  ) {
    var next = 0
    while next < count {
      let length: Int =
        allTravel
        ? listInfectious(of: people, from: &next, to: count, table, draws)
        : keepInfectious(
          of: listTravelling(of: people, from: &next, to: count, table, draws), table)
      travellers.land(counters.cells, count: findTargets(of: length, table, in: layout))
    }
  }

  @inline(never)
  private func listTravelling(
    of people: ZeroedBuffer<ContactBatch.Entry>.Cells, from next: inout Int, to end: Int,
    _ table: PersonKinds, _ draws: TileDraws
  ) -> Int {
    let (counters, kinds, common) = (counters.cells, kinds.cells, table[0].travel)
    var (index, length) = (next, 0)
    @inline(__always) func list(turns: Int?, differ: Bool) {
      while index < end, length < Self.batch {
        let (person, start) = (people[index], length)
        let contacts = Int(person.contacts)
        let travel = differ ? table[Int(person.kind)].travel : common
        var counter = draws[person.offset]
        for contact in 0..<(turns ?? contacts) {
          counters[length] = counter &+ Draws.distance(1)
          if differ { kinds[length] = person.kind }
          length &+= travel.hits(Draws.mix(counter)) & (contact == 0 || contact < contacts ? 1 : 0)
          counter &+= Draws.distance(3)
        }
        people[index].contacts = UInt16(truncatingIfNeeded: contacts &- (length &- start))
        index &+= 1
      }
    }
    // A few idle turns cost less than a loop whose length cannot be predicted.
    switch (table.traits.largestFactor, table.traits.differInSpreading) {
    case (...3, false): list(turns: 3, differ: false)
    case (...3, true): list(turns: 3, differ: true)
    case (_, let differ): list(turns: nil, differ: differ)
    }
    next = index
    return length
  }

  /// When every contact travels, the first draw is not needed.
  @inline(never)
  private func listInfectious(
    of people: ZeroedBuffer<ContactBatch.Entry>.Cells, from next: inout Int, to end: Int,
    _ table: PersonKinds, _ draws: TileDraws
  ) -> Int {
    let (counters, kinds, common) = (counters.cells, kinds.cells, table[0].infectsAtBest)
    var (index, length) = (next, 0)
    @inline(__always) func list(isCertain: Bool, differ: Bool) {
      while index < end, length < Self.batch {
        let person = people[index]
        let chance = differ ? table[Int(person.kind)].infectsAtBest : common
        var counter = draws[person.offset] &+ Draws.distance(1)
        for _ in 0..<Int(person.contacts) {
          counters[length] = counter
          if differ { kinds[length] = person.kind }
          length &+= isCertain ? 1 : chance.hits(Draws.mix(counter))
          counter &+= Draws.distance(3)
        }
        index &+= 1
      }
    }
    if table.traits.differInSpreading {
      list(isCertain: false, differ: true)
    } else if common == .always {
      list(isCertain: true, differ: false)
    } else {
      list(isCertain: false, differ: false)
    }
    next = index
    return length
  }

  @inline(never)
  private func keepInfectious(of length: Int, _ table: PersonKinds) -> Int {
    let (counters, kinds) = (counters.cells, kinds.cells)
    let mask: UInt8 = table.traits.differInSpreading ? .max : 0
    var kept = 0
    for index in 0..<length {
      let (counter, kind) = (counters[index], kinds[index] & mask)
      (counters[kept], kinds[kept]) = (counter, kind)
      kept &+= table[Int(kind)].infectsAtBest.hits(Draws.mix(counter))
    }
    return kept
  }

  /// Turns each journey into the number of the person reached, if they are susceptible enough.
  @inline(never)
  private func findTargets(of length: Int, _ table: PersonKinds, in layout: GroupLayout) -> Int {
    let (counters, kinds, size) = (counters.cells, kinds.cells, layout.size)
    guard table.traits.differInSusceptibility else {
      for index in 0..<length {
        counters[index] = UInt64(
          truncatingIfNeeded: Draws.scale(Draws(key: counters[index])[1], to: size))
      }
      return length
    }
    let places = PlaceFinder(layout)
    var kept = 0
    for index in 0..<length {
      let draws = Draws(key: counters[index])
      let person = UInt64(truncatingIfNeeded: Draws.scale(draws[1], to: size))
      counters[kept] = person
      kept &+=
        table[Int(kinds[index])].infects(table.effectiveRules(at: places[person]), by: draws[0])
        ? 1 : 0
    }
    return kept
  }
}
