/// One kind of link between people who meet again and again, such as those at home or at work.
package struct Layer: Hashable, Sendable {
  package enum Kind: Hashable, Sendable {
    case random(mean: Thousandths)
    case regular(Int)
    case hubs(exponent: Thousandths, least: Int, most: Int)
    case smallWorld(Int, rewire: Chance)
    /// The share of households of each size, from 0 people up.
    case households([Chance])
  }

  package let name: String
  package let kind: Kind

  package init(_ name: String, _ kind: Kind) {
    self.name = name
    self.kind = kind
  }

  package var isOfHouseholds: Bool { if case .households = kind { true } else { false } }

  /// The share of people with each number of links, from 0 up. A small world's is that of its ring.
  func linkShares(among size: Int) -> [Double] {
    let weights: [Double]
    switch kind {
    case .regular(let links), .smallWorld(let links, _):
      weights = (0...links).map { $0 == links ? 1 : 0 }
    case .households(let shares):
      weights = shares.indices.dropFirst().map { Double($0) * shares[$0].value }
    case .hubs(let exponent, let least, let most):
      weights = (0...max(least, min(most, size - 1))).map {
        $0 < least ? 0 : PortableMath.exp(-exponent.value * PortableMath.log(Double($0)))
      }
    case .random(let mean):
      var logarithm = -mean.value
      weights = (1...Int(mean.value + 8 * mean.value.squareRoot()) + 10).map { next in
        defer { logarithm += PortableMath.log(mean.value / Double(next)) }
        return PortableMath.exp(logarithm)
      }
    }
    let total = weights.reduce(0, +)
    return weights.map { $0 / total }
  }

  /// Someone's mean links, and the mean of the others that whoever is at the end of a link has.
  package func meanLinks(among size: Int) -> (own: Double, onward: Double) {
    let shares = linkShares(among: size)
    let mean = shares.indices.reduce(0) { $0 + Double($1) * shares[$1] }
    let pairs = shares.indices.reduce(0) { $0 + Double($1 * ($1 - 1)) * shares[$1] }
    return (mean, mean > 0 ? pairs / mean : 0)
  }
}

extension [Layer] {
  /// The layer that quarantine leaves open. If it is one of households, they sit together.
  package var home: Int? { number(of: "home") ?? firstIndex(where: \.isOfHouseholds) }

  package func number(of name: String) -> Int? { firstIndex { $0.name == name } }
}
