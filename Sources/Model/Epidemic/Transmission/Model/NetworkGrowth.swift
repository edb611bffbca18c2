/// R0 on a network: the factor by which the first generations grow, in a large group. Links are taken to close
/// no loops, but in households, where an outbreak follows Reed and Frost's chain.
///
/// At a given growth each route causes some share of the cases, and at R0 those shares add up to 1.
struct NetworkGrowth {
  private enum Part {
    /// The cases along a layer from someone who caught it by another route, and from someone who caught it there.
    case links(first: Double, onward: Double)
    /// The mean cases in each later generation of a household into which one has come.
    case households([Double])
  }

  private let names: [String]
  private let parts: [Part]

  /// `chance` gives each layer's, with any scalings.
  init(under rule: Rule, with table: StateTable, chance: (Layer) -> Double) {
    let catches = table.rows[Health.healthy.rawValue].catches
    names = rule.layers.map(\.name)
    parts = rule.layers.map { layer in
      let course = CaseSteps(in: table, under: rule, births: true, passing: chance(layer) * catches)
      let carried = course?.passed ?? 0
      guard layer.isOfHouseholds else {
        let links = layer.meanLinks(among: rule.groupSize)
        return .links(first: carried * links.own, onward: carried * links.onward)
      }
      return .households(
        Self.generations(in: layer.linkShares(among: rule.groupSize), carried: carried))
    }
  }

  /// Whether R0 is above a value, where a case also causes `others` by routes that are no links.
  func exceeds(_ growth: Double, beside others: Double) -> Bool {
    shares(at: growth).reduce(others / growth, +) > 1
  }

  func r0(beside others: R0) -> R0 {
    let growth = Self.least(upTo: 1e6) { !exceeds($0, beside: others.value) }
    return R0(
      others.parts.filter { $0.cases > 0 }
        + zip(names, shares(at: growth)).map { ($0, $1 * growth) })
  }

  /// The least positive number for which something holds that then goes on holding.
  static func least(upTo most: Double, holds: (Double) -> Bool) -> Double {
    var low = 0.0
    var high = most
    while high - low > 1e-10 {
      let middle = (low + high) / 2
      if holds(middle) { high = middle } else { low = middle }
    }
    return high
  }

  private func shares(at growth: Double) -> [Double] {
    parts.map { part in
      switch part {
      case .links(let first, let onward):
        growth + first > onward ? first / (growth + first - onward) : .infinity
      case .households(let cases): 1 - 1 / (1 + cases.reversed().reduce(0) { ($0 + $1) / growth })
      }
    }
  }

  /// `shares` are those of people with each number of others in their household.
  private static func generations(in shares: [Double], carried: Double) -> [Double] {
    guard carried > 0 else { return [] }
    // The chance of each number of the healthy, and of new cases beside them.
    var chances = shares.map { [0, $0] }
    return shares.dropFirst().map { _ in
      var next = shares.map { _ in shares.map { _ in 0.0 } }
      for (healthy, row) in chances.enumerated() {
        for (sick, chance) in row.enumerated() where sick > 0 && chance > 1e-12 {
          let logOfEscape = Double(sick) * PortableMath.logOfComplement(min(carried, 0.999_999))
          let odds = PortableMath.expLessOne(-logOfEscape)
          var logarithm = Double(healthy) * logOfEscape
          for caught in 1..<healthy + 1 {
            logarithm += PortableMath.log(odds * Double(healthy - caught + 1) / Double(caught))
            next[healthy - caught][caught] += chance * PortableMath.exp(logarithm)
          }
        }
      }
      chances = next
      return next.reduce(0) { sum, row in row.indices.reduce(sum) { $0 + Double($1) * row[$1] } }
    }
  }
}

extension Rule {
  /// A layer's chance before any scaling.
  package func chance(on layer: Layer) -> Chance { routeChances[layer.name] ?? chance }

  /// What a route's chance is multiplied by.
  package func scaling(on route: String) -> Double {
    Double(routeScalings[route] ?? Scaling.unit) / Double(Scaling.unit)
  }

  /// The contacts in a step that would infect, for someone with one of the two means of links.
  func rateAlongLinks(_ links: KeyPath<(own: Double, onward: Double), Double>) -> Double {
    layers.reduce(0) {
      $0 + $1.meanLinks(among: groupSize)[keyPath: links] * chance(on: $1).value
        * scaling(on: $1.name)
    }
  }

  /// The `chance` that gives an R0, where `others` is what a case causes by other routes at any chance.
  func chanceOnNetwork(for r0: Double, with table: StateTable, others: (Double) -> Double)
    -> Double?
  {
    func isEnough(_ chance: Double) -> Bool {
      NetworkGrowth(under: self, with: table) { routeChances[$0.name]?.value ?? chance }
        .exceeds(r0, beside: others(chance))
    }
    return isEnough(1) && !isEnough(0) ? NetworkGrowth.least(upTo: 1, holds: isEnough) : nil
  }
}
