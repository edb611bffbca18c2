import Epidemic
import Foundation

/// Where the slow model is in time.
struct ReferenceTime {
  var step = 0
  /// `nil` between steps, and in whole steps.
  var tick: Int?
  var ticks = 1

  /// The part of a step whose contacts are made now, and the part that passes for all else.
  var forContacts: Double { tick == nil ? 1 : tick == 0 ? 0 : 1 / Double(ticks) }
  var forMoves: Double { tick == nil ? 1 : (tick == 0 || tick == ticks ? 0.5 : 1) / Double(ticks) }
  var isBackwards: Bool { (tick ?? 0) % 2 == 1 }

  /// In continuous time it moves on as a step begins, and at each eighth of one.
  func clock(under rule: Rule) -> Int {
    guard rule.time == .continuous else { return step }
    return tick.map { 9 * (step - 1) + 1 + 8 * $0 / ticks } ?? 9 * step
  }

  /// The time on the clock so many steps from now, to the nearest eighth.
  func clock(inSteps steps: Int, under rule: Rule) -> Int {
    guard rule.time == .continuous, steps > 0 else { return clock(under: rule) + steps }
    return clock(under: rule) + 9 * steps + (2 * (8 * (tick ?? 0) % ticks) >= ticks ? 1 : 0)
  }

  func chance(atRate rate: Double) -> Double {
    tick == nil ? min(1, rate) : -expm1(-rate * forMoves)
  }

  /// How far the clock moves in a fixed stay that starts now, by a draw from 0 to 999.
  func timer(for stay: Thousandths, under rule: Rule, afterContact: Bool, by draw: Int) -> Int {
    guard rule.time == .continuous, stay > 0 else { return (stay.count + 999 - draw) / 1_000 }
    // In steps over 8,000.
    let start = tick.map { 8_000 * (step - 1) + (8_000 * $0 - (afterContact ? 4_000 : 0)) / ticks }
    let isExact = tick == nil && stay.count % 125 == 0
    let end = (start ?? 8_000 * step) + 8 * stay.count + (isExact ? 0 : 999 - draw)
    let due = 9 * (end / 8_000) + end % 8_000 / 1_000 + (end % 8_000 < 500 ? 0 : 1)
    return max(0, due - clock(under: rule))
  }

  func season(under rule: Rule) -> Double {
    let time = Double(step) - (tick.map { (Double(ticks - $0) + 0.5) / Double(ticks) } ?? 0)
    return 1 + rule.seasons.value * cos(2 * .pi * time / Double(rule.year))
  }

  static func ticks(under rule: Rule, open: Double = 1) -> Int {
    let states = ReferenceState.all(under: rule)
    let ofContacts = rule.scalings.filter {
      [.chance, .susceptibility, .infectionFactor].contains($0.trait)
    }
    let multipliers =
      [rule.pairScalings.values.max() ?? 0] + ofContacts.map(\.millionths) + [rule.chanceMultiplier]
    let infecting =
      rule.meanContacts * rule.chance.value * (1 + rule.seasons.value)
      * multipliers.reduce(1) { $0 * max(1, Double($1) / 1e6) }
      * states.map(\.catches).reduce(1, max)
    var rates = states.flatMap { [infecting * $0.spreads * open, $0.leavingRate(under: rule)] }
    for stock in rule.model.stocks {
      let isRandom = rule.durations == .random && stock.incubation > 0
      rates.append(1 / stock.lasts.value + (isRandom ? 1 / stock.incubation.value : 0))
      rates.append(
        stock.kind == .pool
          ? (infecting * Double(stock.spreads) / 1e6).squareRoot()
          : stock.bites.value * max(1, stock.each.value) / 2)
    }
    let fastest = rates.reduce(rule.isolate.value, max)
    return (3...10).map { 1 << $0 }.first { fastest <= 0.08 * Double($0) } ?? 1_024
  }
}
