import Libc

/// Takes the draws of one series in turn, for choices that need an unknown number of them.
package struct DrawStream {
  /// The most things that `sum` and `occupancy` draw one by one.
  package static var mostExact: Int { 64 }

  private let draws: Draws
  private var position: Int = -1

  package init(_ draws: Draws) {
    self.draws = draws
  }

  package var hasDrawn: Bool { position >= 0 }

  @inline(__always)
  package mutating func next() -> UInt64 {
    position &+= 1
    return draws[position]
  }

  /// Strictly between 0 and 1.
  package mutating func uniform() -> Double { PortableMath.uniform(next()) }

  package mutating func below(_ bound: Int) -> Int { Draws.scale(next(), to: bound) }

  /// Of mean 0 and variance 1, by Marsaglia's polar method.
  package mutating func normal() -> Double {
    while true {
      let (x, y): (Double, Double) = (2 * uniform() - 1, 2 * uniform() - 1)
      if case let square:Double = x * x + y * y, square < 1 {
        return x * (-2 * PortableMath.log(square) / square).squareRoot()
      }
    }
  }

  /// How many of so many trials succeed. It is exact, and takes about the same time for any number.
  package mutating func binomial(_ trials: Int, _ chance: Double) -> Int {
    guard trials > 0, chance > 0 else { return 0 }
    guard chance < 1 else { return trials }
    let lesser: Double = min(chance, 1 - chance)
    let count: Int =
      Double(trials) * lesser < 10 ? searchUpwards(trials, lesser) : reject(trials, lesser)
    return chance > 0.5 ? trials - count : count
  }

  /// How many of `marked` are among `taken` from `all`. It is exact: everyone is taken with about the right
  /// chance, and the few too many or too few are then settled the same way.
  package mutating func hypergeometric(taking taken: Int, from all: Int, marked: Int) -> Int {
    guard taken > 0, marked > 0 else { return 0 }
    guard taken < all, marked < all else { return min(taken, marked) }
    let chance: Double = Double(taken) / Double(all)
    let (hit, others): (Int, Int) = (binomial(marked, chance), binomial(all - marked, chance))
    return hit + others >= taken
      ? hit - hypergeometric(taking: hit + others - taken, from: hit + others, marked: hit)
      : hit
        + hypergeometric(
          taking: taken - hit - others, from: all - hit - others, marked: marked - hit)
  }

  /// The sum of so many draws from `0...most`. It is exact for few, and else a rounded normal.
  package mutating func sum(of count: Int, upTo most: Int) -> Int {
    guard count > Self.mostExact else {
      return (0..<count).reduce(0) { sum, _ in sum &+ below(most &+ 1) }
    }
    let spread: Double = (Double(count) * Double(most * (most + 2)) / 12).squareRoot()
    return min(count * most, max(0, Int((Double(count * most) / 2 + spread * normal()).rounded())))
  }

  /// How many different people are reached by so many hits, each on any one of them. It is exact for few
  /// hits. For many, the hits wasted or the people missed, whichever are fewer, are a binomial with the exact
  /// mean and nearly the exact variance.
  package mutating func occupancy(hits: Int, among people: Int) -> Int {
    guard hits > 1, people > 1 else { return min(hits, people) }
    guard hits > Self.mostExact else {
      return (1..<hits).reduce(1) { reached, _ in reached &+ (below(people) >= reached ? 1 : 0) }
    }
    let (throwCount, size): (Double, Double) = (Double(hits), Double(people))
    let reached: Double = -PortableMath.expLessOne(
      throwCount * PortableMath.logOfComplement(1 / size))
    let together: Double = PortableMath.expLessOne(
      throwCount * PortableMath.logOfComplement(1 / ((size - 1) * (size - 1))))
    let variance: Double = size * (1 - reached) * (reached + (size - 1) * (1 - reached) * together)
    let most: Int = min(hits, people)
    let short: Double = Double(most) - size * reached
    guard short > 0 else { return most }
    // Where the variance is under half the mean, the truth is all but symmetric, and so is a binomial that is moved along.
    let isNarrow: Bool = 2 * variance < short
    let trials: Double =
      isNarrow
      ? max(1, (4 * variance).rounded())
      : min(Double(most - 1), (short / max(1e-12, 1 - variance / short)).rounded(.up))
    let sure: Double = isNarrow ? max(0, (short - trials / 2).rounded()) : 0
    return max(1, most - Int(sure) - binomial(Int(trials), (short - sure) / trials))
  }

  /// For a small mean: adds up the chances of 0, 1, 2... until they pass one draw.
  private mutating func searchUpwards(_ trials: Int, _ chance: Double) -> Int {
    let odds: Double = chance / (1 - chance)
    var (rest, count): (Double, Int) = (uniform(), 0)
    // Often the first is passed so plainly that its exact chance is not needed.
    guard rest > 1 - Double(trials) * chance else { return 0 }
    var mass: Double = PortableMath.exp(Double(trials) * PortableMath.logOfComplement(chance))
    while rest > mass, count < min(trials, 120) {
      rest -= mass
      count += 1
      mass *= odds * Double(trials - count + 1) / Double(count)
    }
    return count
  }

  /// Hörmann's transformed rejection with a squeeze, BTRS (1993).
  private mutating func reject(_ trials: Int, _ chance: Double) -> Int {
    let n = Double(trials)
    let spread = (n * chance * (1 - chance)).squareRoot()
    let b = 1.15 + 2.53 * spread
    let (a, centre): (Double, Double) = (-0.0873 + 0.0248 * b + 0.01 * chance, n * chance + 0.5)
    while true {
      let (u, v): (Double, Double) = (uniform() - 0.5, uniform())
      let edge: Double = 0.5 - abs(u)
      let value: Double = (2 * a / edge + b) * u + centre
      guard value >= 0, value < n + 1 else { continue }
      let count: Int = Int(value)
      if edge >= 0.07, v * b <= 0.92 * b - 4.2 { return count }
      let (k, mode) = (Double(count), Double(Int((n + 1) * chance)))
      let height: Double = v * (2.83 + 5.1 / b) * spread / (a / (edge * edge) + b)
      // Nearly always the normal curve is near enough to tell. The bound is Kachitvichyanukul and Schmeiser's
      // (1988), with room for rounding, and so for the C library's quicker logarithm.
      let (gap, scale) = (abs(k - mode), 1 / (spread * spread))
      let bound = gap * scale * (((gap * 0.334 + 0.625) * gap + 1 / 6) * scale + 0.5)
      let above = log(height) + gap * gap * scale / 2
      if (2 * gap + 2) * scale < 1, abs(above) > bound + 1e-14 * n + 1e-9 {
        if above < 0 { return count }
        continue
      }
      let odds = chance / (1 - chance)
      let main: Double =
        (mode + 0.5) * PortableMath.log((mode + 1) / (odds * (n - mode + 1)))
        + (n + 1) * PortableMath.log((n - mode + 1) / (n - k + 1)) + (k + 0.5)
        * PortableMath.log(odds * (n - k + 1) / (k + 1))
      let tails: Double =
        Self.stirlingTail(mode) + Self.stirlingTail(n - mode) - Self.stirlingTail(k)
        - Self.stirlingTail(n - k)
      if PortableMath.log(height) <= main + tails { return count }
    }
  }

  /// What Stirling's formula for `log k!` leaves out.
  private static func stirlingTail(_ k: Double) -> Double {
    guard k >= 15 else {
      return stirlingTail(k + 1) + (k + 1.5) * PortableMath.log((k + 2) / (k + 1)) - 1
    }
    let square: Double = (k + 1) * (k + 1)
    return (1.0 / 12 - (1.0 / 360 - 1.0 / 1_260 / square) / square) / (k + 1)
  }
}
