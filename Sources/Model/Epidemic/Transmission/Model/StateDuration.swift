/// How long people stay in a state. See docs/formats.md.
struct StateDuration: Equatable {
  /// A random stay is cut off at this many times its mean, which one in 26 billion would pass.
  static var mostMeans: Int { 24 }

  private let whole: Int
  private let fraction: Int
  /// The chance of staying one more step, in 2^64ths, if the stay is geometric.
  private let lingering: UInt64?

  init(mean: Thousandths, isRandom: Bool) {
    (whole, fraction) = mean.count.quotientAndRemainder(dividingBy: Thousandths.scale)
    lingering =
      isRandom && mean > 1
      ? UInt64(mean.count).dividingFullWidth((UInt64(mean.count - Thousandths.scale), 0)).quotient
      : nil
  }

  /// Longer by some thousandths, unless it takes no time. It must not be random.
  func shifted(by thousandths: Int) -> StateDuration {
    let mean = whole * Thousandths.scale + fraction
    return StateDuration(
      mean: Thousandths(count: mean == 0 ? 0 : max(0, mean + thousandths)), isRandom: false)
  }

  /// The steps that everyone stays, if that is the same for all.
  var common: Int? { fraction == 0 && lingering == nil ? whole : nil }

  var varies: Bool { common == nil }

  var longest: Int { (whole + fraction.signum()) * (lingering == nil ? 1 : Self.mostMeans) }

  /// Turns draws into steps.
  struct Sampler {
    private let stay: StateDuration
    /// The chances of lingering for 1, 2, 4... more steps.
    private var powers: InlineArray<18, UInt64> = InlineArray(repeating: 0)
    let digits: Int

    init(_ stay: StateDuration) {
      self.stay = stay
      digits = Timers.digitCount(for: stay.longest)
      powers[0] = stay.lingering ?? 0
      for digit in 1..<max(1, digits) {
        powers[digit] = Self.times(powers[digit - 1], powers[digit - 1])
      }
    }

    @inline(__always)
    func steps(by draw: UInt64) -> Int {
      guard stay.lingering != nil else {
        return stay.whole &+ (Draws.scale(draw, to: Thousandths.scale) < stay.fraction ? 1 : 0)
      }
      var (steps, odds) = (1, UInt64.max)
      for digit in (0..<digits).reversed() {
        let further = Self.times(odds, powers[digit])
        (steps, odds) = draw < further ? (steps &+ 1 &<< digit, further) : (steps, odds)
      }
      return min(steps, stay.longest)
    }

    @inline(__always)
    private static func times(_ one: UInt64, _ two: UInt64) -> UInt64 {
      one.multipliedFullWidth(by: two).high
    }
  }
}
