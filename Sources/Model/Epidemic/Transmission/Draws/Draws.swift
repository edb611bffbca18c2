/// Random numbers that depend only on a key and a position, never on the order they are asked in.
///
/// Saved runs rely on these exact values: docs/formats.md specifies them and tests pin them.
package struct Draws: Sendable {
  /// Saved runs rely on their numbers, so a new one goes last.
  package enum Purpose: Int, Sendable {
    case contacts = 1
    case chance, travel, fatality, area, nextSeed, sweepSeed, isolation, duration, tag, plan
    case bulk, birth, source, silence, trace, counts, exit, route, leak, stock, network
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

/// The same draws as `draws[numbering[row, column]]`, with the tile's share of the sum done once.
struct TileDraws {
  private let first: UInt64
  private let perRow: UInt64

  /// Out of line, so that the compiler keeps the two parts apart.
  @inline(never)
  init(_ draws: Draws, _ numbering: Tiling.Numbering) {
    first = draws.key &+ Draws.distance(numbering.first)
    perRow = Draws.distance(numbering.perRow)
  }

  subscript(row: Int, column: Int) -> UInt64 { self[offset(row, column)] }

  subscript(offset: UInt64) -> UInt64 { Draws.mix(first &+ offset) }

  /// It is the same in every series for this tile.
  @inline(__always)
  func offset(_ row: Int, _ column: Int) -> UInt64 {
    UInt64(truncatingIfNeeded: row) &* perRow &+ Draws.distance(column)
  }
}

/// A chance as the draw below which it happens, so that testing it takes one comparison.
struct DrawThreshold: Equatable {
  static let always: DrawThreshold = DrawThreshold(.always)

  private let limit: UInt64

  init(_ chance: Chance) {
    guard chance != .always else {
      limit = .max
      return
    }
    let (quotient, rest) = UInt64(Chance.scale).dividingFullWidth((UInt64(chance.billionths), 0))
    limit = quotient + (rest == 0 ? 0 : 1)
  }

  /// For a chance that has been multiplied, and may be over 100% or between billionths.
  init(billionths: Double) {
    self.init(Chance(billionths: Int(min(billionths, Double(Chance.scale)).rounded(.up))))
  }

  /// For a chance from 0 to 1 that may be far under a billionth.
  init(_ value: Double) {
    limit = value >= 1 ? .max : UInt64(value * 0x1p64)
  }

  var isNever: Bool { limit == 0 }

  func happens(_ draw: UInt64) -> Bool { draw < limit }

  /// 1 if it happens and 0 if not, for counting without a branch.
  func hits(_ draw: UInt64) -> Int { draw < limit ? 1 : 0 }
}

/// Among trials that each succeed with one chance, the failures before the next success. Going from
/// success to success costs a draw for each of those, and nothing for the rest.
struct GeometricGaps {
  private let scale: Double

  init(chance: Double) {
    scale = chance > 0 ? 1 / PortableMath.logOfComplement(chance) : -0x1p200
  }

  /// How many trials some successes take in all, themselves included.
  @inline(never)
  func trials(for successes: Range<Int>, of draws: Draws) -> Int {
    successes.reduce(successes.count) { $0 &+ self[draws[$1]] }
  }

  @inline(__always)
  subscript(draw: UInt64) -> Int {
    Int(min(PortableMath.log(PortableMath.uniform(draw)) * scale, 0x1p60))
  }
}
