/// Where a run is in time, which keys its draws.
///
/// In continuous time a step is cut into ticks. People meet at an instant in the middle of each, and move
/// between states from one such instant to the next. So there is half a tick of that at either end of the
/// step, and the error falls with the square of a tick's length. See docs/formats.md.
package struct Moment: Sendable {
  package struct Tick: Sendable {
    /// From 0 to `count`. In tick 0 no one meets.
    package fileprivate(set) var number: Int = 0
    package let count: Int
  }

  package var seed: UInt64 = 0
  /// The number of steps completed, or of the step that its tick is in.
  package var step: Int = 0
  /// `nil` between steps, and always in whole steps.
  package private(set) var tick: Tick?

  package func draws(_ purpose: Draws.Purpose) -> Draws {
    let draws = Draws(seed: seed, purpose, at: step)
    return tick.map { draws.branch($0.number) } ?? draws
  }

  /// The next tick, or the next step if there are no `ticks`.
  package func next(inTicks ticks: Int?) -> Moment {
    var next = self
    if endsAStep {
      next.step += 1
      next.tick = ticks.map { Tick(count: $0) }
    } else {
      next.tick?.number += 1
    }
    return next
  }

  package var endsAStep: Bool { tick?.number == tick?.count }

  /// The part of a step whose contacts are made now.
  package var contactTime: Double { tick.map { $0.number == 0 ? 0 : 1 / Double($0.count) } ?? 1 }

  /// How long before the step's end those contacts are made.
  var contactsBeforeEnd: Double {
    tick.map { (Double($0.count - $0.number) + 0.5) / Double($0.count) } ?? 0
  }

  /// The part of a step that passes for moves between states.
  var moveTime: Double {
    tick.map { ($0.number == 0 || endsAStep ? 0.5 : 1) / Double($0.count) } ?? 1
  }

  /// That of something which has a chance in each step, or in continuous time that rate.
  package func chance(atRate rate: Double) -> Double {
    tick == nil ? min(1, rate) : -PortableMath.expLessOne(-rate * moveTime)
  }

  /// Whether the states take their turns from the last. That alternates, so that their order favours none.
  package var isReversed: Bool { (tick?.number ?? 0) & 1 == 1 }

  /// The time as timers count it. In continuous time that moves on at each eighth of a step, and also as a
  /// step begins, so that a stay which ends just after one step is not counted in it.
  package func clock(in time: Rule.Time) -> Int {
    step * time.unitsInAStep - (tick.map { 8 - 8 * $0.number / $0.count } ?? 0)
  }

  /// How far the clock moves in so many steps from now, to the nearest eighth.
  package func units(inSteps steps: Int, of time: Rule.Time) -> Int {
    steps * time.unitsInAStep + steps.signum() * (tick.map { 16 * $0.number / $0.count % 2 } ?? 0)
  }
}

extension Rule.Time {
  /// Of the clock by which timers run.
  var unitsInAStep: Int { self == .steps ? 1 : 9 }
}

extension Rule {
  /// How many ticks a step needs for nothing to change by more than about `share` in one, while at most
  /// `open` of any case's contacts can catch it. `nil` in whole steps.
  package func ticks(for table: StateTable, changingBy share: Double = 0.08, open: Double = 1)
    -> Int?
  {
    guard time == .continuous else { return nil }
    let raised = (scalings.filter(\.trait.isOfContacts).map(\.millionths) + [chanceMultiplier])
      .map { max(1, Double($0) / Double(Scaling.unit)) }
    let pair = Double(pairScalings.values.reduce(Scaling.unit, max)) / Double(Scaling.unit)
    let meeting = meanContacts * chance.value
    let linked = max(rateAlongLinks(\.own), rateAlongLinks(\.onward))
    let infecting =
      (layers.isEmpty ? meeting : meeting * travel.value + linked) * (1 + seasons.value)
      * raised.reduce(pair, *) * table.mostCatching
    let stocks = model.stocks.flatMap { stock in
      let wait = durations == .random ? stock.incubation.value : 0
      let growth =
        stock.kind == .pool
        ? stock.cases(besideSick: infecting).squareRoot()
        : stock.bites.value * max(1, stock.each.value) / 2
      return [growth, 1 / stock.lasts.value + (wait > 0 ? 1 / wait : 0)]
    }
    let fastest = (table.leakRates + stocks + [isolate.value]).reduce(
      infecting * table.mostSpreading * open, max)
    var ticks = 8
    while ticks < 1_024, fastest > share * Double(ticks) { ticks *= 2 }
    return ticks
  }
}

extension Scaling.Trait {
  fileprivate var isOfContacts: Bool {
    [.chance, .susceptibility, .infectionFactor].contains(self)
  }
}
