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

  /// In steps, or in continuous time in eighths of one.
  func clock(under rule: Rule) -> Int {
    guard rule.time == .continuous else { return step }
    return tick.map { 8 * (step - 1) + 8 * $0 / ticks } ?? 8 * step
  }

  func chance(atRate rate: Double) -> Double {
    tick == nil ? min(1, rate) : -expm1(-rate * forMoves)
  }

  /// What a timer that starts now is set to, in thousandths of the clock's unit.
  func timer(for stay: Thousandths, under rule: Rule, afterContact: Bool) -> Int {
    guard rule.time == .continuous, stay > 0 else { return stay.count }
    guard let tick else { return 8 * stay.count }
    return max(
      0, 8 * stay.count + 8_000 * tick / ticks % 1_000 - (afterContact ? 4_000 / ticks : 0))
  }

  func season(under rule: Rule) -> Double {
    let time = Double(step) - (tick.map { (Double(ticks - $0) + 0.5) / Double(ticks) } ?? 0)
    return 1 + rule.seasons.value * cos(2 * .pi * time / Double(rule.year))
  }

  static func ticks(under rule: Rule) -> Int {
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
    var rates = states.flatMap { [infecting * $0.spreads, $0.leavingRate(under: rule)] }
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
