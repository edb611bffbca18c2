/// Functions that give the same bits on every machine, which the C library's do not promise. They use
/// only + − × ÷, in the order that docs/formats.md gives.
package enum PortableMath {
  private static var ln2: Double { 0.693_147_180_559_945_3 }

  /// Of a positive number.
  @inline(__always)
  package static func log(_ x: Double) -> Double {
    // The exponent that leaves a mantissa between √½ and √2.
    let exponent: Int64 = Int64(bitPattern: x.bitPattern &- 0x3FE6_A09E_667F_3BCD) &>> 52
    let mantissa: Double = Double(bitPattern: x.bitPattern &- UInt64(bitPattern: exponent &<< 52))
    return Double(exponent) * ln2 + twiceAtanh((mantissa - 1) / (mantissa + 1))
  }

  /// `log(1 − p)`, exact for a small `p` too.
  package static func logOfComplement(_ p: Double) -> Double {
    p >= 1 ? -.infinity : p < 0.25 ? twiceAtanh(-p / (2 - p)) : log(1 - p)
  }

  package static func exp(_ x: Double) -> Double {
    guard x > -700 else { return 0 }
    let power: Double = (min(x, 700) / ln2).rounded()
    let rest: Double = min(x, 700) - power * ln2
    var sum: Double = 1
    for term in (1...13).reversed() { sum = 1 + sum * (rest / Double(term)) }
    return Double(sign: .plus, exponent: Int(power), significand: sum)
  }

  /// `exp(x) − 1`, exact for a small `x` too.
  package static func expLessOne(_ x: Double) -> Double {
    guard abs(x) < 0.125 else { return exp(x) - 1 }
    var sum: Double = 1
    for term in (2...10).reversed() { sum = 1 + sum * (x / Double(term)) }
    return sum * x
  }

  /// The cosine of so many whole turns.
  package static func cos(turns: Double) -> Double {
    let angle: Double = (turns - turns.rounded()) * 2 * .pi
    var sum: Double = 1
    for term in (1...15).reversed() {
      sum = 1 - sum * angle * angle / Double(2 * term * (2 * term - 1))
    }
    return sum
  }

  /// Strictly between 0 and 1.
  @inline(__always)
  package static func uniform(_ draw: UInt64) -> Double {
    (Double(Int64(truncatingIfNeeded: draw &>> 12)) + 0.5) * 0x1p-52
  }

  @inline(__always)
  private static func twiceAtanh(_ s: Double) -> Double {
    let z: Double = s * s
    var sum: Double = 1 / 15
    sum = 1 / 13 + z * sum
    sum = 1 / 11 + z * sum
    sum = 1 / 9 + z * sum
    sum = 1 / 7 + z * sum
    sum = 1 / 5 + z * sum
    sum = 1 / 3 + z * sum
    return 2 * s * (1 + z * sum)
  }
}
