/// Contacts that travel, on their way from one lane to the step's `TravelTargets`.
///
/// Each has three draws in a row: whether it travels, whether it infects, and whom it reaches.
struct TravelContacts: ~Copyable {
  /// The list is sent on once it is this long.
  private static var batch: Int { 1_024 }
  private static var capacity: Int { batch + Rule.infectionFactors.upperBound + 8 }

  /// Where each journey's second draw is.
  private let counters: ZeroedBuffer<UInt64> = ZeroedBuffer(count: capacity)
  let travellers: TravelTargets

  /// Sends on those of the people's contacts that travel and infect. Unless `allTravel`, each is
  /// left with the number that stay at home.
  func set(
    out people: ZeroedBuffer<ContactBatch.Entry>.Cells, count: Int, allTravel: Bool,
    _ own: PlainContacts, _ draws: TileDraws, in tiling: Tiling
  ) {
    let (targets, shapes, all) = (counters.cells, tiling.shapes, tiling.layout.box(0))
    var next = 0
    while next < count {
      let length =
        allTravel
        ? listInfectious(of: people, from: &next, to: count, own.best, draws)
        : keepInfectious(
          of: listTravelling(of: people, from: &next, to: count, own, draws), own.best)
      guard case let reached = findTargets(of: length, own, among: all), reached > 0 else {
        continue
      }
      travellers.land { selection in
        selection.insert(count: reached) { shapes.spot(of: all.place(ofPerson: Int(targets[$0]))) }
      }
    }
  }

  @inline(never)
  private func listTravelling(
    of people: ZeroedBuffer<ContactBatch.Entry>.Cells, from next: inout Int, to end: Int,
    _ own: PlainContacts, _ draws: TileDraws
  ) -> Int {
    let (counters, travel) = (counters.cells, own.travel)
    var (index, length) = (next, 0)
    @inline(__always) func list(turns: Int?) {
      while index < end, length < Self.batch {
        let (person, start) = (people[index], length)
        let contacts = Int(person.contacts)
        var counter = draws[person.offset]
        for contact in 0..<(turns ?? contacts) {
          counters[length] = counter &+ Draws.distance(1)
          length &+= travel.hits(Draws.mix(counter)) & (contact == 0 || contact < contacts ? 1 : 0)
          counter &+= Draws.distance(3)
        }
        people[index].contacts = UInt16(truncatingIfNeeded: contacts &- (length &- start))
        index &+= 1
      }
    }
    // A few idle turns cost less than a loop whose length cannot be predicted.
    if own.factor <= 3 { list(turns: 3) } else { list(turns: nil) }
    next = index
    return length
  }

  /// When every contact travels, the first draw is not needed.
  @inline(never)
  private func listInfectious(
    of people: ZeroedBuffer<ContactBatch.Entry>.Cells, from next: inout Int, to end: Int,
    _ chance: DrawThreshold, _ draws: TileDraws
  ) -> Int {
    let counters = counters.cells
    var (index, length) = (next, 0)
    @inline(__always) func list(isCertain: Bool) {
      while index < end, length < Self.batch {
        let person = people[index]
        var counter = draws[person.offset] &+ Draws.distance(1)
        for _ in 0..<Int(person.contacts) {
          counters[length] = counter
          length &+= isCertain ? 1 : chance.hits(Draws.mix(counter))
          counter &+= Draws.distance(3)
        }
        index &+= 1
      }
    }
    if chance == .always { list(isCertain: true) } else { list(isCertain: false) }
    next = index
    return length
  }

  @inline(never)
  private func keepInfectious(of length: Int, _ chance: DrawThreshold) -> Int {
    let counters = counters.cells
    var kept = 0
    for index in 0..<length {
      let counter = counters[index]
      counters[kept] = counter
      kept &+= chance.hits(Draws.mix(counter))
    }
    return kept
  }

  /// Turns each journey into the number of the person reached, if they are susceptible enough.
  @inline(never)
  private func findTargets(of length: Int, _ own: PlainContacts, among all: SubgroupBoxes.Box)
    -> Int
  {
    let counters = counters.cells
    var kept = 0
    for index in 0..<length {
      let draws = Draws(key: counters[index])
      let person = Draws.scale(draws[1], to: all.size)
      counters[kept] = UInt64(truncatingIfNeeded: person)
      kept &+= own.infects(all.place(ofPerson: person), by: draws[0]) ? 1 : 0
    }
    return kept
  }
}
