/// The digits and marks of a decimal number, before it is known which mark is the decimal one.
package struct WrittenNumber {
  package static let point: UInt8 = UInt8(ascii: ".")
  package static let comma: UInt8 = UInt8(ascii: ",")
  /// Stands for every mark that can only group digits.
  private static let space: UInt8 = UInt8(ascii: " ")

  /// What lies between the runs of digits.
  package let marks: [UInt8]
  package let exponent: Int?
  private let runs: [[UInt8]]

  /// Reads as much as can be a number with no sign. `nil` if that has no digit.
  package init?(takingFrom rest: inout Substring.UnicodeScalarView) {
    var (runs, marks): ([[UInt8]], [UInt8]) = ([Self.takeDigits(from: &rest)], [])
    while let mark: UInt8 = rest.first.flatMap(Self.mark) {
      var after: Substring.UnicodeScalarView = rest.dropFirst()
      let digits: [UInt8] = Self.takeDigits(from: &after)
      guard !digits.isEmpty || mark != Self.space && after.isEmpty else { break }
      (runs, marks, rest) = (runs + [digits], marks + [mark], after)
    }
    guard runs.contains(where: { !$0.isEmpty }) else { return nil }
    (self.runs, self.marks, exponent) = (runs, marks, Self.takeExponent(from: &rest))
  }

  /// The mark in a number like `1,234` or `1.234`, which reads both ways.
  package var doubtfulMark: UInt8? {
    marks.count == 1 && marks[0] != Self.space && Self.areGroups(runs) ? marks[0] : nil
  }

  /// How many digits follow its last mark.
  var lastDigits: Int { runs[runs.count - 1].count }

  /// The number is `digits` times ten to the power of `shift`. `nil` if its marks then make no sense.
  package func reading(decimal: UInt8?) -> (digits: String, shift: Int)? {
    let hasFraction: Bool = decimal != nil && marks.last == decimal
    let whole: ArraySlice<[UInt8]> = runs.dropLast(hasFraction ? 1 : 0)
    let grouping: ArraySlice<UInt8> = marks.prefix(whole.count - 1)
    guard grouping.isEmpty || Self.areGroups(Array(whole)),
      grouping.allSatisfy({ $0 == grouping.first && $0 != decimal })
    else { return nil }
    return (
      String(decoding: runs.joined(), as: UTF8.self),
      (exponent ?? 0) - (hasFraction ? lastDigits : 0)
    )
  }

  /// Threes, or the Indian twos and a last three.
  private static func areGroups(_ runs: [[UInt8]]) -> Bool {
    let middle: Set<Int> = Set(runs.dropFirst().dropLast().map(\.count))
    return (1...3).contains(runs[0].count) && runs[0].first != UInt8(ascii: "0")
      && runs.last?.count == 3 && [[], [2], [3]].contains(middle)
  }

  private static func mark(_ scalar: Unicode.Scalar) -> UInt8? {
    switch scalar {
    case ".", ",": UInt8(ascii: scalar)
    case " ", "_", "'", "’", "\u{A0}", "\u{2009}", "\u{202F}": space
    default: nil
    }
  }

  private static func takeDigits(from rest: inout Substring.UnicodeScalarView) -> [UInt8] {
    var digits: [UInt8] = []
    while let next: Unicode.Scalar = rest.first,
      ("0"..."9").contains(next) || ("０"..."９").contains(next)
    {
      digits.append(UInt8(ascii: "0") + UInt8(next.value & 15))
      rest = rest.dropFirst()
    }
    return digits
  }

  private static func takeExponent(from rest: inout Substring.UnicodeScalarView) -> Int? {
    guard rest.first == "e" || rest.first == "E" || rest.first == "\u{435}" else { return nil }
    var after: Substring.UnicodeScalarView = rest.dropFirst()
    let isNegative: Bool = after.first == "-" || after.first == "−"
    if isNegative || after.first == "+" { after = after.dropFirst() }
    let digits: [UInt8] = takeDigits(from: &after)
    guard !digits.isEmpty else { return nil }
    rest = after
    return min(Int(String(decoding: digits, as: UTF8.self)) ?? .max, 1_000) * (isNegative ? -1 : 1)
  }
}
