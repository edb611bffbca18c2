/// How many people are in each state.
package struct Census: Hashable, Sendable {
  /// Where the isolated are counted, here and in any change to the counts.
  static var isolatedLane: Int { 6 }

  private var counts: SIMD8<Int> = .zero

  package init(_ counts: [Health: Int] = [:]) {
    for (health, count) in counts { self[health] = count }
  }

  package subscript(health: Health) -> Int {
    get { counts[health.rawValue] }
    set { counts[health.rawValue] = newValue }
  }

  /// They are counted among the sick too.
  package var isolated: Int {
    get { counts[Self.isolatedLane] }
    set { counts[Self.isolatedLane] = newValue }
  }

  /// The sick who are not isolated.
  package var spreaders: Int { self[.sick] - isolated }

  package var total: Int { counts.wrappedSum() - isolated }

  mutating func add(_ change: SIMD8<Int32>) {
    counts &+= SIMD8<Int>(truncatingIfNeeded: change)
  }
}
