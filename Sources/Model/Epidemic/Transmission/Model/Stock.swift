/// A route by way of something that is only counted, one stock for each subgroup: a pool that the sick
/// shed into, or vectors that bite them.
package struct Stock: Hashable, Sendable {
  package enum Kind: String, Sendable { case pool, vector }

  package let name: String
  package let kind: Kind
  /// The mean stay of a unit in a pool, or a vector's life.
  package var lasts: Thousandths = 1
  /// A pool's unit, in millionths of a sick person.
  package var spreads: Int = Scaling.unit
  /// Vectors for each person, and each one's bites in a step.
  package var each: Thousandths = 1
  package var bites: Thousandths = 1
  /// The chances that a bite infects the vector, and the person.
  package var catches: Chance = .always
  package var infects: Chance = .always
  package var incubation: Thousandths = 0

  package init(_ name: String, _ kind: Kind) {
    self.name = name
    self.kind = kind
  }

  /// The steps for which units act, in all, after one person has fed it for one step.
  package func yield(under durations: Rule.Durations) -> Double {
    guard kind == .vector else { return lasts.value }
    let wait = incubation.value / lasts.value
    let survival = durations == .fixed ? PortableMath.exp(-wait) : 1 / (1 + wait)
    return each.value * bites.value * catches.value * survival * lasts.value
  }

  /// The healthy whom one unit infects in a step, where a sick person who mixes with all infects `sick`.
  package func cases(besideSick sick: Double) -> Double {
    kind == .pool ? sick * Double(spreads) / Double(Scaling.unit) : bites.value * infects.value
  }
}

/// How much there is of each stock in one run. Both engines feed it and take its cases alike.
package struct StockLevels: Sendable {
  /// Each has a level of its own.
  package struct Part: Hashable, Comparable, Sendable {
    package let stock: Int
    package let subgroup: Int
    package let variant: Int

    package static func < (one: Part, two: Part) -> Bool {
      (one.stock, one.subgroup, one.variant) < (two.stock, two.subgroup, two.variant)
    }
  }

  /// How many of so many something happens to: by a draw, or else by that draw's mean.
  package typealias Luck = (_ count: Double, _ chance: Double) -> Double

  private struct Level {
    let part: Part
    var active: Double = 0
    /// Vectors that cannot infect yet, by when they can. For a random incubation that is `.max`.
    var waiting: [(due: Int, count: Double)] = []

    var all: Double { waiting.reduce(active) { $0 + $1.count } }

    mutating func wait(_ count: Double, until due: Int, at clock: Int) {
      guard count > 0, due > clock else {
        active += count
        return
      }
      let known = waiting.lastIndex { $0.due == due }
      if let known { waiting[known].count += count } else { waiting.append((due, count)) }
    }
  }

  /// In order of their parts.
  private var levels: [Level] = []

  package var isEmpty: Bool { levels.isEmpty }
  /// With the vectors that cannot infect yet.
  package var total: Double { levels.reduce(0) { $0 + $1.all } }
  var byteCount: Int { levels.reduce(0) { $0 + 96 + 16 * $1.waiting.capacity } }

  /// What `water` or `water in north` counts. `nil` for areas that are people.
  package func units(of areas: [Area], under rule: Rule, in layout: GroupLayout) -> Double? {
    guard !rule.model.stocks.isEmpty, areas.count == 1, let (name, place) = areas[0].nameAndPlace,
      let stock = rule.model.stocks.firstIndex(where: { $0.name == name })
    else { return nil }
    let subgroup = place.map { layout.subgroups?.index(of: $0) ?? -1 }
    return levels.filter {
      $0.part.stock == stock && $0.part.subgroup == subgroup ?? $0.part.subgroup
    }
    .reduce(0) { $0 + $1.active }
  }

  /// Passes one step or tick, and returns the units that infect in it. `fed` has those who shed, or those who
  /// can be bitten at what they spread. As for people, time passes first in a whole step, and last in a tick.
  package mutating func pass(
    _ moment: Moment, fed: [Part: Double], under rule: ScaledRule, luck: Luck
  ) -> [(part: Part, units: Double)] {
    let new = Set(fed.keys).subtracting(levels.lazy.map(\.part))
    if !new.isEmpty { levels = (levels + new.map { Level(part: $0) }).sorted { $0.part < $1.part } }
    var acting = levels.map { (part: $0.part, units: $0.active) }
    if moment.tick == nil { age(moment, under: rule.rule, luck: luck) }
    for turn in levels.indices where moment.contactTime > 0 {
      let index = moment.isReversed ? levels.count - 1 - turn : turn
      feed(index, from: fed[levels[index].part] ?? 0, at: moment, under: rule, luck: luck)
      // What comes half-way through a tick acts for half of it.
      if moment.tick != nil {
        acting[index].units = (acting[index].units + levels[index].active) / 2
      }
    }
    if moment.tick != nil { age(moment, under: rule.rule, luck: luck) }
    levels.removeAll { $0.all == 0 }
    return moment.contactTime > 0 ? acting : []
  }

  private mutating func feed(
    _ index: Int, from feeding: Double, at moment: Moment, under rule: ScaledRule, luck: Luck
  ) {
    let part = levels[index].part
    let stock = rule.rule.model.stocks[part.stock]
    guard stock.kind == .vector else {
      let whole = max(1, feeding.rounded(.up))
      levels[index].active += luck(whole, moment.contactTime * feeding / whole)
      return
    }
    let people = Double(rule.destinations.size(of: part.subgroup))
    let infected = levels[max(0, index - Variants.most)...].prefix(2 * Variants.most + 1)
      .filter { $0.part.stock == part.stock && $0.part.subgroup == part.subgroup }
    let free = max(0, infected.reduce((stock.each.value * people).rounded()) { $0 - $1.all })
    let bitten = moment.contactTime * stock.bites.value * stock.catches.value * feeding / people
    let caught = luck(free, -PortableMath.expLessOne(-bitten))
    let clock = moment.clock(in: rule.rule.time)
    guard rule.rule.durations == .fixed, stock.incubation > 0 else {
      return levels[index].wait(caught, until: stock.incubation > 0 ? .max : clock, at: clock)
    }
    let wait = StateDuration(stock.incubation, from: moment, in: rule.rule.time, afterMeeting: true)
    let later = luck(caught, Thousandths(count: wait.fraction).value)
    let latest = luck(later, Double(wait.further) / Double(max(1, wait.fraction)))
    for (extra, count) in [caught - later, later - latest, latest].enumerated() {
      levels[index].wait(count, until: clock + wait.whole + extra, at: clock)
    }
  }

  /// The chances are such that a unit acts for its mean stay, and the right share of vectors live to infect.
  private mutating func age(_ moment: Moment, under rule: Rule, luck: Luck) {
    let clock = moment.clock(in: rule.time)
    for index in levels.indices {
      let stock = rule.model.stocks[levels[index].part.stock]
      let death = 1 / stock.lasts.value
      let dying = -PortableMath.expLessOne(-moment.moveTime * death)
      levels[index].active -= luck(levels[index].active, moment.chance(atRate: death))
      for (place, (due, count)) in levels[index].waiting.enumerated() {
        // A random incubation ends at a rate, and a fixed one when it is due.
        let onset = due == .max ? 1 / stock.incubation.value : 0
        let chance = due == .max ? moment.chance(atRate: onset + death) : dying
        let leaving = luck(count, chance)
        let living =
          moment.tick == nil
          ? onset / (onset + death) : (1 - dying) * moment.chance(atRate: onset) / chance
        levels[index].active += due <= clock ? count - leaving : luck(leaving, living)
        levels[index].waiting[place].count = due <= clock ? 0 : count - leaving
      }
      levels[index].waiting.removeAll { $0.count == 0 }
    }
  }
}
