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
