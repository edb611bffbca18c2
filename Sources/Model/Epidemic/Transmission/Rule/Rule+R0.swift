/// From R0 to the chance that a contact infects. Saved runs rely on the exact arithmetic.
extension Rule {
  /// How many contacts a sick person draws in a step, on average.
  package var meanContacts: Double { contacts.mean(factor: infectionFactor) }

  /// The contacts that `r0` counts in a step: those that a case makes among healthy people, less any that
  /// a `meets` table wastes.
  package var contactsForR0: Double { meanContacts * shareOfContactsForR0 }

  /// `nil` if there is no `r0`, or it cannot be had.
  package var chanceForR0: Chance? {
    guard let r0 else { return nil }
    let table = stateTable
    guard let course = CaseSteps(in: table, under: self, births: !isR0Nominal) else { return nil }
    guard isOfSettingsInSteps, lifespan == nil || isR0Nominal else {
      func cases(at chance: Double) -> Double {
        r0Parts(of: course, in: table, atChance: chance).reduce(0) { $0 + $1.cases }
      }
      let highest = highestChance(in: table)
      let chance =
        layers.isEmpty
        ? highest * (r0.value - cases(at: 0)) / (cases(at: highest) - cases(at: 0))
        : chanceOnNetwork(for: r0.value, with: table, others: cases)
      guard let chance, chance >= 0, chance <= highest else { return nil }
      return Chance(billionths: Int((chance * Double(Chance.scale)).rounded()))
    }
    let steps = course.weighted
    guard steps > 0 else { return nil }
    let exposure = Int(2 * meanContacts) * Int((steps * Double(Thousandths.scale)).rounded())
    let share = shareOfContactsForR0
    // Whole numbers are exact where no contact is lost or added.
    guard (1 - 1e-15...1 + 1e-9).contains(share) else {
      let chance = Double(2 * r0.count) / (Double(exposure) * share)
      return chance <= 1 ? Chance(billionths: Int((chance * Double(Chance.scale)).rounded())) : nil
    }
    guard 2 * r0.count <= exposure else { return nil }
    return Chance(billionths: (2 * r0.count * Chance.scale + exposure / 2) / exposure)
  }

  /// The cases that one case causes among the healthy, before any scaling: in each state, and by each stock.
  package func r0Parts(of course: CaseSteps, in table: StateTable, atChance chance: Double)
    -> [(name: String, cases: Double)]
  {
    let catches = table.rows[Health.healthy.rawValue].catches
    let direct = zip(table.rows, course.inState).filter { $0.spreads > 0 && $1 > 0 }.map {
      ($0.name, $1 * contactsForR0 * min(chanceCap, chance * $0.spreads * catches))
    }
    return direct
      + zip(table.stocks, course.fed).map { stock, fed in
        let cases = stock.cases(besideSick: meanContacts * chance)
        return (stock.name, fed * stock.yield(under: durations) * cases * catches)
      }
  }

  /// The highest `chance` at which no state's contacts would need more than 100%.
  package func highestChance(in table: StateTable) -> Double {
    min(1, chanceCap / (table.mostSpreading * table.rows[Health.healthy.rawValue].catches))
  }

  /// The most that the chance of a contact can be scaled to. A rate has no limit.
  package var chanceCap: Double { time == .steps ? 1 : .infinity }

  /// For a group in which everyone mixes. On a grid `r0` raises the chance, to make up for contacts that find
  /// no neighbour. Here none is lost, and R0 must stay the same. Each link of a network
  /// becomes a contact with anyone.
  package var withoutLostContacts: Rule {
    guard layers.isEmpty else {
      let hits = contactsForR0 * chance.value + rateAlongLinks(\.own)
      let each = Chance(billionths: min(Chance.scale, Int(hits * 1e6)))
      let mixed = with([
        .model(.noLayer(nil)), .mixing(.wellMixed), .assign(\.infectionFactor, 1_000),
      ])
      return r0 == nil ? mixed.with([.assign(\.chance, each)]) : mixed
    }
    guard r0 != nil, !isR0Nominal else { return self }
    let made = contactsMade(factor: infectionFactor, travel: travel.value) / meanContacts
    let billionths = Int((Double(chance.billionths) * made).rounded())
    return with([.assign(\.chance, Chance(billionths: billionths))])
  }

  /// The same rule for a group of some size, in which some subgroups may have no one.
  package func among(_ layout: GroupLayout) -> Rule {
    let empty = zip(layout.subgroups?.names ?? [], layout.boxes?.all ?? []).filter { $1.size == 0 }
    var rule = self
    rule.emptySubgroups = Set(empty.map(\.0))
    rule.groupSize = layers.isEmpty ? Network.mostPeople : layout.size
    if rule != self { rule.chance = rule.chanceForR0 ?? chance }
    return rule
  }

  /// The mean contacts that are drawn by someone whose neighbours are all healthy.
  func drawnContacts(factor: Int) -> Double { contacts.mean(factor: mostDrawn(factor: factor)) }

  /// The same, less those that stay at home and find every neighbour taken.
  func contactsMade(factor: Int, travel: Double) -> Double {
    let most = mostDrawn(factor: factor)
    guard most > neighbours.count, travel < 1 else { return drawnContacts(factor: factor) }
    // For each number of neighbours, the chance that the contacts so far have taken so many.
    var taken = [1.0] + Array(repeating: 0.0, count: neighbours.count)
    var lost = 0.0
    var lostOverAllDraws = 0.0
    for _ in 1...most {
      lost += taken[neighbours.count] * (1 - travel)
      lostOverAllDraws += lost
      for count in (0..<neighbours.count).reversed() {
        taken[count + 1] += taken[count] * (1 - travel)
        taken[count] *= travel
      }
    }
    return drawnContacts(factor: factor)
      - (contacts == .exactly ? lost : lostOverAllDraws / Double(most + 1))
  }

  private var shareOfContactsForR0: Double {
    if isR0Nominal, layers.isEmpty {
      return 1 - travel.value + travel.value * usedShare(without: [])
    }
    let own = Contacting(factor: infectionFactor, travel: travel.value)
    return routes.reduce(0) {
      $0 + $1.meanContacts(of: own, under: self) * $1.usedShare(under: self)
    } / meanContacts
  }

  /// The share of the contacts that travel which a `meets` table leaves to carry an outbreak on.
  func usedShare(without empty: Set<String>) -> Double {
    (away == nil ? meets?.usedShare(without: empty) : nil) ?? 1
  }

  private func mostDrawn(factor: Int) -> Int {
    contacts == .atLeastOne ? min(factor, neighbours.count) : factor
  }
}

extension Rule.Neighbours {
  var count: Int { self == .eight ? 8 : 4 }
}

extension Rule.Contacts {
  package func mean(factor: Int) -> Double {
    switch self {
    case .upTo: Double(factor) / 2
    case .atLeastOne: Double(factor + factor.signum()) / 2
    case .exactly: Double(factor)
    }
  }
}

/// A run's R0, and what each state and stock adds to it.
package struct R0: Sendable {
  package let value: Double
  package let parts: [(name: String, cases: Double)]

  init(_ parts: [(name: String, cases: Double)]) {
    self.parts = parts
    value = parts.reduce(0) { $0 + $1.cases }
  }

  /// What is scaled for everyone or for a route goes to its own parts, and the rest to all alike.
  init(_ plain: [(name: String, cases: Double)], under rule: Rule, scaledTo value: Double) {
    let weights = plain.map { name, cases in
      let isVector = rule.model.stocks.contains { $0.name == name && $0.kind == .vector }
      return cases * Double(rule.routeScalings[name] ?? Scaling.unit)
        * Double(isVector ? Scaling.unit : rule.chanceMultiplier)
    }
    let total = max(weights.reduce(0, +), .leastNormalMagnitude)
    self.value = value
    parts = zip(plain, weights).map { ($0.name, value * ($1 / total)) }
  }
}
