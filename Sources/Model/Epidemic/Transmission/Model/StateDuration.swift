/// How long people stay in a state. See docs/formats.md.
package struct StateDuration: Equatable, BitwiseCopyable {
  /// A random stay is cut off at this many times its mean, which one in 26 billion would pass.
  static var mostMeans: Int { 24 }

  package private(set) var whole: Int
  /// The thousandths who stay one unit longer, or more, and those who stay two.
  package private(set) var fraction: Int
  package private(set) var further: Int = 0
  /// The chance of staying one more step, in 2^64ths, if the stay is geometric.
  private let lingering: UInt64?

  init(mean: Thousandths, isRandom: Bool) {
    (whole, fraction) = mean.count.quotientAndRemainder(dividingBy: Thousandths.scale)
    lingering =
      isRandom && mean > 1
      ? UInt64(mean.count).dividingFullWidth((UInt64(mean.count - Thousandths.scale), 0)).quotient
      : nil
  }

  /// The timer for a fixed stay that begins now, or half a tick ago for those who have met the sick.
  package init(_ stay: Thousandths, from moment: Moment, in time: Rule.Time, afterMeeting: Bool) {
    self.init(mean: stay, isRandom: false)
    guard time == .continuous, stay > 0 else { return }
    // In thousandths of an eighth from the step's start. Ends are spread over an eighth, and rounded down.
    let start = moment.tick.map { (8_000 * $0.number - (afterMeeting ? 4_000 : 0)) / $0.count }
    let end = (start ?? 8_000) + 8 * stay.count
    let now = moment.clock(in: time) - (moment.step - 1) * time.unitsInAStep
    func units(at end: Int) -> Int { max(0, end / 1_000 + (end + 7_500) / 8_000 - now) }
    whole = units(at: end)
    fraction = 0
    for edge in stride(from: end / 500 * 500 + 500, to: end + 1_000, by: 500)
    where units(at: edge) > units(at: edge - 1) && (start != nil || end % 1_000 > 0) {
      if fraction == 0 { fraction = end + 1_000 - edge } else { further = end + 1_000 - edge }
    }
  }

  var mean: Thousandths { Thousandths(count: whole * Thousandths.scale + fraction + further) }

  /// The steps that everyone stays, if that is the same for all.
  var common: Int? { fraction == 0 && lingering == nil ? whole : nil }

  var varies: Bool { common == nil }

  var longest: Int {
    (whole + fraction.signum() + further.signum()) * (lingering == nil ? 1 : Self.mostMeans)
  }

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
        let part = Draws.scale(draw, to: Thousandths.scale)
        return stay.whole &+ (part < stay.fraction ? 1 : 0) &+ (part < stay.further ? 1 : 0)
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
