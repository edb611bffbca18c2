/// Random numbers that depend only on a key and a position, never on the order they are asked in.
///
/// Saved runs rely on these exact values: docs/randomness.md specifies them and tests pin them.
package struct Draws: Sendable {
  /// Saved runs rely on their numbers, so a new one goes last.
  package enum Purpose: Int, Sendable {
    case contacts = 1
    case chance, travel, fatality, area, nextSeed, sweepSeed, isolation, duration, tag, plan
    case bulk, birth, source, silence, trace, counts
  }

  package let key: UInt64

  package init(key: UInt64) {
    self.key = key
  }

  /// The draws for one purpose at one moment: a step's number or an edit's.
  package init(seed: UInt64, _ purpose: Purpose, at moment: Int) {
    self = Draws(key: seed).branch(1).branch(purpose.rawValue).branch(moment)
  }

  @inline(__always)
  package subscript(position: Int) -> UInt64 { Self.mix(key &+ Self.distance(position)) }

  /// How far a position moves the counter. This and `mix` use wyrand's constants.
  @inline(__always)
  static func distance(_ position: Int) -> UInt64 {
    UInt64(truncatingIfNeeded: position) &* 0xA076_1D64_78BD_642F
  }

  /// The counter, multiplied by a variant of itself and folded.
  @inline(__always)
  static func mix(_ counter: UInt64) -> UInt64 {
    let product = counter.multipliedFullWidth(by: counter ^ 0xE703_7ED1_A0B4_28DB)
    return product.high ^ product.low
  }

  /// A separate series, for someone who needs more than one draw.
  @inline(__always)
  package func branch(_ position: Int) -> Draws { Draws(key: self[position]) }

  /// The seed that `reset` and `rerun new` move on to. Short enough to read off a screen.
  package static func seed(after seed: UInt64) -> UInt64 {
    Draws(seed: seed, .nextSeed, at: 0)[0] >> 24
  }

  /// Maps a draw evenly onto `0..<bound`.
  @inline(__always)
  package static func scale(_ draw: UInt64, to bound: Int) -> Int {
    Int(truncatingIfNeeded: draw.multipliedFullWidth(by: UInt64(truncatingIfNeeded: bound)).high)
  }

  /// Like `scale`, and leaves the part of the draw that was not used, which is as good as new.
  @inline(__always)
  static func take(from draw: inout UInt64, below bound: Int) -> Int {
    let product = draw.multipliedFullWidth(by: UInt64(truncatingIfNeeded: bound))
    draw = product.low
    return Int(truncatingIfNeeded: product.high)
  }
}
