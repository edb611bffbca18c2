import Epidemic
import Foundation

/// Who reaches whom in the slow model's next step.
struct ReferenceContacts {
  struct Hit {
    let source: Int
    let target: Int
    let isTravel: Bool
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
        let (north, east) = (place.latitude * .pi / 180, place.longitude * .pi / 180)
        return SIMD3(cos(north) * cos(east), cos(north) * sin(east), sin(north))
      }
      weights = points.map { from in
        zip(points, sizes).map {
          Double($1) / max(1e-5, (($0 - from) * ($0 - from)).sum().squareRoot())
        }
      }
    }
  }

  /// The contact that infects each person who catches it.
  var infections: [Hit] {
    let drawsInBulk =
      rule.contacts != .atLeastOne && (layout.boxes != nil || rule.seasons != .never)
    var (hits, classes) = ([Hit](), [[Int]: [Int]]())
    for person in model.spreaders {
      guard drawsInBulk, model.scaled(rule.travel.billionths, .travel, person) >= 1e9 else {
        hits += contacts(of: person)
        continue
      }
      let (place, own) = (layout.place(at: person), model.people[person])
      let corner = layout.index(of: Place(row: place.row & ~63, column: place.column & ~63))
      classes[[corner, own.subgroup, 4 * model.tagBits(of: person) + own.variant], default: []]
        .append(person)
    }
    for (key, people) in classes {
      hits += contacts(of: people, by: key.reduce(draws(.bulk)) { $0.branch($1) })
    }
    return Dictionary(grouping: hits, by: \.target).values
      .compactMap { $0.min { $0.ticket >> 40 < $1.ticket >> 40 } }
  }

  /// Whether any contact could infect anyone, whatever the season.
  var canInfect: Bool {
    var examples: [[Int]: Int] = [:]
    for person in model.everyone {
      let own = model.people[person]
      examples[
        [own.subgroup, model.tagBits(of: person), own.variant, own.health.rawValue]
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
      rule.targets == .anyone || openness(of: $0.person, to: person) > 0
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
        source: person, target: other, isTravel: number > 8,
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
    let best = min(1e9, ownChance(of: people[0]) * season * highestPair * model.mostSusceptible)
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
          source: people[one], target: target, isTravel: true, ticket: series.branch(4)[hit])
      }
    }
  }

  // MARK: Chances, in billionths

  private var season: Double {
    1 + rule.seasons.value * cos(2 * .pi * Double(model.step) / Double(rule.year))
  }

  private func ownChance(of person: Int) -> Double {
    model.scaled(rule.chance.billionths, .chance, person) * (Double(rule.chanceMultiplier) / 1e6)
  }

  private func chance(from person: Int, to other: Int, season: Double) -> Double {
    let pair = multiplier(from: model.people[person].subgroup, to: model.people[other].subgroup)
    return min(1e9, ownChance(of: person) * season * pair * model.scaled(1, .susceptibility, other))
      * openness(of: other, to: person)
  }

  /// The share of the usual chance that their state leaves.
  private func openness(of other: Int, to person: Int) -> Double {
    let (own, variant) = (model.people[other], model.people[person].variant)
    guard own.health != .healthy else { return 1 }
    return model.escape(of: model.variants[variant], into: own)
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
