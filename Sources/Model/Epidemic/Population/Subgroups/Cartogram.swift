/// Sets squares near their places on the Earth, as a Demers cartogram does. Saved runs rely on the exact
/// result, so it uses only arithmetic that every machine does alike: see docs/formats.md.
enum Cartogram {
  /// Between squares, on a map on which they take an area of 1 in all.
  static var gap: Double { 0.016 }
  private static var rounds: Int { 200 }

  /// The squares grow from nothing, each pulled towards its place and pushed from any that it overlaps.
  /// A few may overlap still.
  static func middles(of members: [Subgroups.Member]) -> [SIMD2<Double>] {
    let total: Double = members.reduce(0) { $0 + Double($1.weight) }
    let shares: [Double] = members.map { Double($0.weight) / total }
    let sides: [Double] = shares.map { $0.squareRoot() + gap }
    let homes: [SIMD2<Double>] = homes(of: members, shares: shares)
    var middles: [SIMD2<Double>] = homes
    for round in 1...rounds {
      let growth: Double = min(1, Double(round) / 100)
      for one in middles.indices where round <= 160 {
        middles[one] += (homes[one] - middles[one]) * 0.03
      }
      for one in middles.indices {
        for two in one + 1..<middles.count {
          let (apart, reach) = (middles[two] - middles[one], (sides[one] + sides[two]) / 2 * growth)
          guard abs(apart.x) < reach, abs(apart.y) < reach else { continue }
          let axis: Int = abs(apart.x) >= abs(apart.y) ? 0 : 1
          let push: Double = (apart[axis] >= 0 ? reach : -reach) - apart[axis]
          let share: Double = sides[two] / (sides[one] + sides[two])
          middles[one][axis] -= push * share
          middles[two][axis] += push * (1 - share)
        }
      }
    }
    return middles
  }

  /// Around the people's mean place, with the furthest drawn in so that they waste no room.
  private static func homes(of members: [Subgroups.Member], shares: [Double]) -> [SIMD2<Double>] {
    let places = members.map { ($0.place ?? .zero) * SIMD2(1, -1) }
    let mean: SIMD2<Double> = zip(places, shares).reduce(.zero) { $0 + $1.0 * $1.1 }
    let squeeze: SIMD2<Double> = SIMD2(PortableMath.cos(turns: mean.y / 360), 1)
    let offsets: [SIMD2<Double>] = places.map { ($0 - mean) * squeeze }
    let variance: Double = zip(offsets, shares).reduce(0) {
      $0 + ($1.0.x * $1.0.x + $1.0.y * $1.0.y) * $1.1
    }
    let scale = variance > 0 ? 0.58 / variance.squareRoot() : 0
    let limit = SIMD2(repeating: 1.45)
    return offsets.map { ($0 * scale).clamped(lowerBound: -limit, upperBound: limit) }
  }
}
