import Epidemic
import Foundation

/// Who reaches whom in the slow model's next step.
struct ReferenceContacts {
  struct Hit {
    /// `nil` for a stock.
    let source: Int?
    let target: Int
    let variant: Int
    let route: String
    let ticket: UInt64
  }

  private let model: ReferenceModel
  private let rule: Rule
  private let layout: GroupLayout
  private let sizes: [Int]
  /// From each subgroup to each, or empty where only size counts.
  private var weights: [[Double]] = []

  init(in model: ReferenceModel) {
    (self.model, rule, layout) = (model, model.rule, model.layout)
    sizes = layout.boxes?.all.map(\.size) ?? [layout.size]
    guard let members = layout.subgroups?.members else { return }
    if let meets = rule.meets {
      weights = members.map { from in members.map { meets.rows[from.name]?[$0.name] ?? 0 } }
    } else if rule.away != nil, members[0].place != nil {
      let points = members.compactMap(\.place).map { place in
        let (north, east) = (place.y * .pi / 180, place.x * .pi / 180)
        return SIMD3(cos(north) * cos(east), cos(north) * sin(east), sin(north))
      }
      weights = points.map { from in
        zip(points, sizes).map {
          Double($1) / max(1e-5, (($0 - from) * ($0 - from)).sum().squareRoot())
        }
      }
    }
  }

  /// The contact that infects each person who catches it, by square of 64 × 64 and then in reading order.
  var infections: [Hit] {
    let drawsInBulk =
      rule.contacts != .atLeastOne
      && (layout.boxes != nil || rule.seasons != .never || rule.time == .continuous
        || !rule.model.isEmpty)
    var (hits, classes) = ([Hit](), [[Int]: [Int]]())
    for person in model.spreaders where model.states[model.people[person].state].spreads > 0 {
      guard drawsInBulk, model.scaled(rule.travel.billionths, .travel, person) >= 1e9 else {
        hits += contacts(of: person)
        continue
      }
      let (place, own) = (layout.place(at: person), model.people[person])
      let corner = layout.index(of: Place(row: place.row & ~63, column: place.column & ~63))
      let state = (own.state == Health.sick.rawValue ? 0 : own.state + 1) + (own.worth > 1 ? 32 : 0)
      let key = 1_024 * state + 4 * model.tagBits(of: person) + own.variant
      classes[[corner, own.subgroup, key], default: []]
        .append(person)
    }
    for (key, people) in classes {
      hits += contacts(of: people, by: key.reduce(draws(.bulk)) { $0.branch($1) })
    }
    hits += model.stocks.levels.flatMap(cases)
    func order(_ hit: Hit) -> (Int, Int, Int) {
      (hit.target / layout.columns / 64, hit.target % layout.columns / 64, hit.target)
    }
    return Dictionary(grouping: hits, by: \.target).values
      .compactMap { $0.min { $0.ticket >> 40 < $1.ticket >> 40 } }.sorted { order($0) < order($1) }
  }

  /// Whether any contact could infect anyone, whatever the season.
  var canInfect: Bool {
    var examples: [[Int]: Int] = [:]
    for person in model.everyone {
      let own = model.people[person]
      examples[
        [own.subgroup, model.tagBits(of: person), own.variant, own.state]
          + own.earlier.sorted()] = person
    }
    return model.spreaders.contains { person in
      let (home, travel) = (
        model.people[person].subgroup, model.scaled(rule.travel.billionths, .travel, person)
      )
      func isOpen(_ other: Int) -> Bool { chance(from: person, to: other, season: 1) > 0 }
      return factor(of: person) > 0
        && (travel > 0
          && examples.values.contains {
            isOpen($0) && reaches(model.people[$0].subgroup, from: home)
          }
          || travel < 1e9 && neighbours(of: person).contains { isOpen($0.person) })
    }
  }

  private func contacts(of person: Int) -> [Hit] {
    let eligible = neighbours(of: person).filter {
      rule.targets == .anyone || openness(of: $0.person, to: model.people[person].variant).left > 0
    }
    var draw = draws(.contacts)[person]
    func take(below bound: Int) -> Int {
      let product = draw.multipliedFullWidth(by: UInt64(bound))
      draw = product.low
      return Int(product.high)
    }
    func hit(_ other: Int, by draw: UInt64, number: Int) -> Hit? {
      guard model.happens(chance(from: person, to: other, season: season), draw) else { return nil }
      return Hit(
        source: person, target: other, variant: model.people[person].variant,
        route: number > 8 ? "travel" : "neighbour",
        ticket: draws(.source).branch(person)[number])
    }
    guard case let factor = factor(of: person), factor > 0 else { return [] }
    let count =
      switch rule.contacts {
      case .upTo: take(below: factor + 1)
      case .atLeastOne: 1 + take(below: max(1, min(factor, eligible.count)))
      case .exactly: factor
      }
    let (trips, home) = (draws(.travel).branch(person), model.people[person].subgroup)
    let journeys = (0..<count).filter {
      model.happens(model.scaled(rule.travel.billionths, .travel, person), trips[3 * $0])
    }
    let far = journeys.filter { uniform(trips.branch(3 * $0 + 2)[2]) < usedShare(from: home) }
      .compactMap {
        hit(target(from: home, by: trips[3 * $0 + 2]), by: trips[3 * $0 + 1], number: 9 + $0)
      }
    let size = min(count - journeys.count, eligible.count)
    let subsets = (0..<1 << eligible.count).filter { $0.nonzeroBitCount == size }
    let subset = subsets[take(below: subsets.count)]
    let near = eligible.indices.filter { subset >> $0 & 1 == 1 }.map { eligible[$0] }
    return far
      + near.compactMap {
        hit($0.person, by: draws(.chance).branch(person)[$0.direction], number: $0.direction)
      }
  }

  /// For people who are alike and in one square of 64 × 64, and whose contacts all travel.
  private func contacts(of people: [Int], by series: Draws) -> [Hit] {
    let (factor, home) = (factor(of: people[0]), model.people[people[0]].subgroup)
    let highestPair = sizes.indices.map { multiplier(from: home, to: $0) }.max() ?? 1
    let best = min(
      1e9,
      ownChance(of: people[0], season: season) * highestPair * model.mostSusceptible * mostCatching)
    var left = people.indices.map {
      rule.contacts == .exactly ? factor : Draws.scale(series.branch(0)[$0], to: factor + 1)
    }
    var (counts, sources) = (DrawStream(series.branch(1)), DrawStream(series.branch(5)))
    return (0..<counts.binomial(left.reduce(0, +), best / 1e9 * usedShare(from: home))).compactMap {
      hit in
      let target = target(from: home, by: series.branch(2)[hit])
      guard
        uniform(series.branch(3)[hit]) * best < chance(from: people[0], to: target, season: season)
      else { return nil }
      while true {
        let product = sources.next().multipliedFullWidth(by: UInt64(people.count))
        guard case let one = Int(product.high), Draws.scale(product.low, to: factor) < left[one]
        else { continue }
        left[one] -= 1
        return Hit(
          source: people[one], target: target, variant: model.people[people[0]].variant,
          route: "travel", ticket: series.branch(4)[hit])
      }
    }
  }

  private func cases(from level: ReferenceStocks.Level) -> [Hit] {
    let stock = rule.model.stocks[level.stock]
    func scaled(_ value: Int, _ trait: Scaling.Trait) -> Double {
      model.scaled(value, trait, subgroup: level.subgroup, variant: level.variant)
    }
    let factor = scaled(rule.infectionFactor, .infectionFactor).rounded()
    let contacts =
      rule.contacts == .exactly
      ? factor : (factor + (rule.contacts == .upTo ? 0 : min(1, factor))) / 2
    let sick =
      contacts * scaled(rule.chance.billionths, .chance) / 1e9 * Double(rule.chanceMultiplier) / 1e6
    let each =
      stock.kind == .pool
      ? sick * Double(stock.spreads) / 1e6 : stock.bites.value * stock.infects.value
    let route = Double(rule.routeScalings[stock.name] ?? 1_000_000) / 1e6
    let force =
      level.acting * each * route * season * model.time.forContacts / Double(sizes[level.subgroup])
    let best = -expm1(-force * model.mostSusceptible * mostCatching)
    guard best > 0 else { return [] }
    var stream = DrawStream(
      draws(.stock).branch(1 + level.stock).branch(4 * level.subgroup + level.variant))
    var hits: [Hit] = []
    var number = model.gap(stream.next(), chance: best)
    while number < sizes[level.subgroup] {
      let target = layout.index(
        of: layout.place(ofPerson: sizes[..<level.subgroup].reduce(number, +)))
      let (catches, left) = openness(of: target, to: level.variant)
      let own = Draws(key: stream.next())
      if uniform(own[0]) * best < -expm1(
        -force * catches * left * model.scaled(1, .susceptibility, target))
      {
        hits.append(
          Hit(
            source: nil, target: target, variant: level.variant, route: stock.name, ticket: own[1]))
      }
      number += 1 + model.gap(stream.next(), chance: best)
    }
    return hits
  }

  // MARK: Chances, in billionths

  private var season: Double { model.time.season(under: rule) }
  private var mostCatching: Double { model.states.map(\.catches).reduce(1, max) }

  private func ownChance(of person: Int, season: Double) -> Double {
    let own = model.people[person]
    let common = Double(rule.chanceMultiplier) / 1e6 * season * model.time.forContacts
    return model.scaled(rule.chance.billionths, .chance, person)
      * (common * model.states[own.state].spreads * own.worth)
  }

  private func chance(from person: Int, to other: Int, season: Double) -> Double {
    let pair = multiplier(from: model.people[person].subgroup, to: model.people[other].subgroup)
    let (catches, left) = openness(of: other, to: model.people[person].variant)
    return min(
      1e9,
      ownChance(of: person, season: season) * pair * model.scaled(1, .susceptibility, other)
        * catches) * left
  }

  /// What their state multiplies a chance by, and the share that is left of it after the cap.
  private func openness(of other: Int, to variant: Int) -> (catches: Double, left: Double) {
    let catches = model.states[model.people[other].state].catches
    guard catches < 1 else { return (catches, 1) }
    let escape = model.escape(of: model.variants[variant], into: model.people[other])
    return escape == 0 && catches > 0 ? (catches, 1) : (1, 1 - (1 - catches) * (1 - escape))
  }

  private func multiplier(from: Int, to: Int) -> Double {
    guard !rule.pairScalings.isEmpty, let members = layout.subgroups?.members else { return 1 }
    let (one, two) = (members[from].name, members[to].name)
    let pairs =
      from == to ? [(one, two)] : [(one, two), (one, nil), (nil, two)] as [(String?, String?)]
    return pairs.reduce(1) {
      $0 * Double(rule.pairScalings[SubgroupPair(from: $1.0, to: $1.1)] ?? 1_000_000) / 1e6
    }
  }

  private func factor(of person: Int) -> Int {
    Int(min(1_000, model.scaled(rule.infectionFactor, .infectionFactor, person).rounded()))
  }

  // MARK: Where contacts go

  private var away: Chance? { layout.boxes == nil ? nil : rule.away }

  /// The weights of those who can be chosen.
  private func row(from home: Int) -> [Double] {
    sizes.indices.map {
      sizes[$0] == 0 || $0 == home && away != nil
        ? 0 : weights.isEmpty ? Double(sizes[$0]) : weights[home][$0]
    }
  }

  private func usedShare(from home: Int) -> Double {
    guard away == nil, let most = weights.map({ $0.reduce(0, +) }).max() else { return 1 }
    return most > 0 ? row(from: home).reduce(0, +) / most : 0
  }

  private func reaches(_ other: Int, from home: Int) -> Bool {
    guard let away else { return row(from: home)[other] > 0 }
    guard other == home else { return away != .never && row(from: home)[other] > 0 }
    return away != .always || row(from: home).allSatisfy { $0 == 0 }
  }

  private func target(from home: Int, by draw: UInt64) -> Int {
    func person(_ number: Int) -> Int { layout.index(of: layout.place(ofPerson: number)) }
    guard away != nil || !weights.isEmpty else { return person(Draws.scale(draw, to: layout.size)) }
    let (more, row) = (Draws(key: draw), row(from: home))
    var subgroup = home
    if case let total = row.reduce(0, +), total > 0,
      model.happens(Double((away ?? .always).billionths), more[0])
    {
      var rest =
        weights.isEmpty ? Double(Draws.scale(more[1], to: Int(total))) : uniform(more[1]) * total
      subgroup = 0
      while rest >= row[subgroup] { (rest, subgroup) = (rest - row[subgroup], subgroup + 1) }
    }
    return person(sizes[..<subgroup].reduce(0, +) + Draws.scale(draw, to: sizes[subgroup]))
  }

  private func neighbours(of person: Int) -> [(direction: Int, person: Int)] {
    let place = layout.place(at: person)
    let directions = rule.neighbours == .eight ? [0, 1, 2, 3, 5, 6, 7, 8] : [1, 3, 5, 7]
    return directions.compactMap { direction in
      let near = Place(row: place.row + direction / 3 - 1, column: place.column + direction % 3 - 1)
      return layout.contains(near) ? (direction, layout.index(of: near)) : nil
    }
  }

  private func draws(_ purpose: Draws.Purpose) -> Draws { model.draws(purpose) }
  private func uniform(_ draw: UInt64) -> Double { (Double(draw >> 12) + 0.5) * 0x1p-52 }
}
