/// Named parts of a group, such as towns or age bands, whatever its size.
package final class Subgroups: Hashable, Sendable {
  package struct Member: Hashable, Sendable {
    /// A weight of 1, in the units that it is held in.
    package static let unit: Int = 1_000_000

    package let name: String
    package let weight: Int
    /// Degrees east and north.
    package let place: SIMD2<Double>?
    package let code: String?

    package init(_ name: String, weight: Int, place: SIMD2<Double>? = nil, code: String? = nil) {
      (self.name, self.weight, self.place, self.code) = (name, weight, place, code)
    }
  }

  /// How they were given, and so what their weights stand for.
  package enum Kind: Sendable { case equal, shares, people, world }

  package static let most: Int = 1_000

  package let members: [Member]
  package let kind: Kind
  private let indices: [String: Int]
  private let digest: Int
  private let cartogram: Guarded<[SIMD2<Double>]?> = Guarded(nil)

  /// Their names must differ, and one must have some weight. Either all have a place or none has.
  package init(_ members: [Member], kind: Kind) {
    (self.members, self.kind, digest) = (members, kind, members.hashValue)
    indices = Dictionary(uniqueKeysWithValues: zip(members.map(\.name), 0...))
  }

  package convenience init(equal count: Int) {
    self.init((1...count).map { Member("g\($0)", weight: Member.unit) }, kind: .equal)
  }

  package var names: [String] { members.map(\.name) }
  package var hasPlaces: Bool { members[0].place != nil }
  package var totalWeight: Double {
    members.reduce(0) { $0 + Double($1.weight) } / Double(Member.unit)
  }

  package func index(of name: String) -> Int? { indices[name] }

  /// Shares a group out by largest remainder. A tie goes to the earlier.
  package func sizes(in groupSize: Int) -> [Int] {
    let total: Int128 = members.reduce(0) { $0 + Int128($1.weight) }
    let parts: [(quotient: Int128, remainder: Int128)] = members.map {
      (Int128($0.weight) * Int128(groupSize)).quotientAndRemainder(dividingBy: total)
    }
    var sizes: [Int] = parts.map { Int($0.quotient) }
    let order: [Int] = parts.indices.sorted {
      (parts[$1].remainder, $0) < (parts[$0].remainder, $1)
    }
    for index in order.prefix(groupSize - sizes.reduce(0, +)) { sizes[index] += 1 }
    return sizes
  }

  /// Where each one's middle lies on a map on which all their people take an area of 1.
  var middles: [SIMD2<Double>] { cartogram.cached { Cartogram.middles(of: members) } }

  package static func == (one: Subgroups, two: Subgroups) -> Bool {
    one === two || one.digest == two.digest && one.kind == two.kind && one.members == two.members
  }

  package func hash(into hasher: inout Hasher) { hasher.combine(digest) }
}
