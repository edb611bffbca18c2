import Epidemic
import Foundation

/// The slow model's pools and vectors.
struct ReferenceStocks {
  struct Level {
    let stock: Int
    let subgroup: Int
    let variant: Int
    var active = 0
    /// Vectors that cannot infect yet. With a random incubation they have no time when they are due.
    var waiting: [(due: Int?, count: Int)] = []
    /// The people who feed it in this step or tick, and the units that infect in it.
    var feeding = 0.0
    var acting = 0.0

    var all: Int { waiting.reduce(active) { $0 + $1.count } }
    var order: [Int] { [stock, subgroup, variant] }
  }

  private(set) var levels: [Level] = []

  var isEmpty: Bool { levels.allSatisfy { $0.all == 0 } }

  func units(of stock: Int) -> Int {
    levels.filter { $0.stock == stock }.reduce(0) { $0 + $1.active }
  }

  /// What one person gives to a stock in a step.
  static func share(of state: ReferenceState, in stock: Stock) -> Double {
    stock.kind == .vector ? state.spreads : state.sheds.contains(stock.name) ? 1 : 0
  }

  mutating func pass(in model: ReferenceModel) {
    guard !model.rule.model.stocks.isEmpty else { return }
    countFeeders(in: model)
    var luck = DrawStream(model.draws(.stock).branch(0))
    let time = model.time
    for index in levels.indices {
      levels[index].acting = Double(levels[index].active)
      if time.tick == nil { age(&levels[index], in: model, &luck) }
    }
    for index in time.isBackwards ? levels.indices.reversed() : Array(levels.indices) {
      feed(index, in: model, &luck)
      if time.tick != nil {
        levels[index].acting = (levels[index].acting + Double(levels[index].active)) / 2
      }
    }
    for index in levels.indices where time.tick != nil { age(&levels[index], in: model, &luck) }
  }

  private mutating func countFeeders(in model: ReferenceModel) {
    for index in levels.indices { levels[index].feeding = 0 }
    for person in model.people where !person.isIsolated && model.states[person.state].passesItOn {
      for (number, stock) in model.rule.model.stocks.enumerated() {
        var own = Level(stock: number, subgroup: person.subgroup, variant: person.variant)
        own.feeding = Self.share(of: model.states[person.state], in: stock) * person.worth
        if let index = levels.firstIndex(where: { $0.order == own.order }) {
          levels[index].feeding += own.feeding
        } else {
          levels.append(own)
        }
      }
    }
    levels.sort { $0.order.lexicographicallyPrecedes($1.order) }
  }

  private mutating func feed(_ index: Int, in model: ReferenceModel, _ luck: inout DrawStream) {
    let level = levels[index]
    let stock = model.rule.model.stocks[level.stock]
    let time = model.time.forContacts
    guard stock.kind == .vector else {
      let shedders = max(1, level.feeding.rounded(.up))
      levels[index].active += luck.binomial(Int(shedders), time * level.feeding / shedders)
      return
    }
    let people = Double(model.layout.boxes?.all[level.subgroup].size ?? model.layout.size)
    let infected = levels.filter { $0.order.prefix(2) == level.order.prefix(2) }.reduce(0) {
      $0 + $1.all
    }
    let rate = time * stock.bites.value * stock.catches.value * level.feeding / people
    let caught = luck.binomial(Int((stock.each.value * people).rounded()) - infected, -expm1(-rate))
    guard caught > 0 else { return }
    let clock = model.time.clock(under: model.rule)
    func add(_ count: Int, due: Int?) {
      if due == clock {
        levels[index].active += count
      } else if let known = levels[index].waiting.firstIndex(where: { $0.due == due }) {
        levels[index].waiting[known].count += count
      } else if count > 0 {
        levels[index].waiting.append((due, count))
      }
    }
    guard model.rule.durations == .fixed || stock.incubation == 0 else {
      return add(caught, due: nil)
    }
    let waits = (0..<1_000).map {
      model.time.timer(for: stock.incubation, under: model.rule, afterContact: true, by: $0)
    }
    var left = caught
    for wait in waits[999]...waits[0] {
      let later = luck.binomial(
        left, Double(waits.count { $0 > wait }) / Double(waits.count { $0 >= wait }))
      add(left - later, due: clock + wait)
      left = later
    }
  }

  private func age(_ level: inout Level, in model: ReferenceModel, _ luck: inout DrawStream) {
    let stock = model.rule.model.stocks[level.stock]
    let time = model.time
    let death = 1 / stock.lasts.value
    let dying = -expm1(-time.forMoves * death)
    level.active -= luck.binomial(level.active, time.chance(atRate: death))
    for index in level.waiting.indices {
      let (due, count) = level.waiting[index]
      guard let due else {
        let onset = 1 / stock.incubation.value
        let chance = time.chance(atRate: onset + death)
        let leaving = luck.binomial(count, chance)
        level.waiting[index].count -= leaving
        level.active += luck.binomial(
          leaving,
          time.tick == nil
            ? onset / (onset + death) : (1 - dying) * time.chance(atRate: onset) / chance)
        continue
      }
      level.waiting[index].count -= luck.binomial(count, dying)
      if due == time.clock(under: model.rule) {
        level.active += level.waiting[index].count
        level.waiting[index].count = 0
      }
    }
    level.waiting.removeAll { $0.count == 0 }
  }
}
