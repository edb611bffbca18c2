import Epidemic

/// How one kind of setting is written and read.
struct ValueFormat<Value: Sendable>: Sendable {
  /// Stands for the value in help.
  var placeholder: String
  /// What Tab offers.
  var words: [String] = []
  /// The values that − and + go through, and where any value stands among them.
  let ladder: [Value]
  let height: @Sendable (Value) -> Int
  let parse: @Sendable (String) throws(Refusal) -> Value
  let text: @Sendable (Value) -> String

  /// Where a value stands on the ladder, from 0 to 1.
  func position(of value: Value) -> Double {
    let below = ladder.count { height($0) < height(value) }
    let reached = ladder.count { height($0) <= height(value) }
    return min(1, max(0, Double(below + reached - 1) / 2 / Double(ladder.count - 1)))
  }

  /// The next rung up or down, or the same value at the ladder's end.
  func nudged(_ value: Value, up: Bool) -> Value {
    (up
      ? ladder.first { height($0) > height(value) } : ladder.last { height($0) < height(value) })
      ?? value
  }
}

extension ValueFormat where Value: Equatable {
  static func choice(_ choices: [(word: String, value: Value)]) -> ValueFormat {
    let words = choices.map(\.word)
    // Numbers are climbed from the lowest.
    let ladder = choices.sorted { Int($0.word) ?? 0 < Int($1.word) ?? 0 }.map(\.value)
    return ValueFormat(
      placeholder: words.joined(separator: "|"), words: words, ladder: ladder,
      height: { ladder.firstIndex(of: $0) ?? 0 },
      parse: { text throws(Refusal) in
        choices[try Choice.index(of: text.cleaned.replacingSpaces, among: words)].value
      }, text: { value in choices.first { $0.value == value }?.word ?? "" })
  }
}

extension ValueFormat<Chance> {
  static let chance: ValueFormat = ValueFormat(
    placeholder: "CHANCE",
    ladder: [0, 1, 5, 10, 20, 50, 100, 150, 200, 250, 300, 400, 500, 600, 700, 800, 900, 1_000]
      .map { Chance(billionths: $0 * 1_000_000) },
    height: { $0.billionths }, parse: Chance.init(parsing:), text: { $0.text })

  static let share: ValueFormat = ValueFormat(
    placeholder: "SHARE", ladder: chance.ladder, height: chance.height,
    parse: chance.parse, text: chance.text)
}

extension ValueFormat<Period> {
  static let period: ValueFormat = ValueFormat(
    placeholder: "TIME",
    ladder: [1, 5, 10, 20, 50, 100, 200, 300, 500, 1_000, 2_000, 5_000, 10_000].map {
      Period(microseconds: 1_000 * $0)
    }, height: { $0.microseconds }, parse: Period.init(parsing:), text: { $0.description })
}

private let roundCounts: [Int] = Array(0...8) + [10, 12, 14, 20, 30, 50, 100, 200, 365, 1_000]

extension ValueFormat<Int> {
  static let factor: ValueFormat = ValueFormat(
    placeholder: "N", ladder: Array(roundCounts.dropFirst()), height: { $0 },
    parse: Field.parseInfectionFactor, text: { String($0) })

  static let groupSize: ValueFormat = ValueFormat(
    placeholder: "N",
    ladder: [1, 9, 30, 64, 100, 196, 400, 900, 2_500, 10_000, 40_000, 250_000, 1_000_000]
      + [10_000_000, 100_000_000, 1_000_000_000, 8_100_000_000], height: { $0 },
    parse: Field.parseGroupSize, text: { $0.grouped })

  static func wholeSteps(
    in range: ClosedRange<Int>, ladder: [Int] = Array(roundCounts.prefix(13)), or other: String = ""
  ) -> ValueFormat {
    let advice =
      "Use a whole number of steps from \(range.lowerBound) to \(range.upperBound.grouped)\(other)."
    return ValueFormat(
      placeholder: "STEPS", ladder: ladder, height: { $0 },
      parse: { text throws(Refusal) in try WholeNumber.parse(text, in: range, advice: advice) },
      text: { String($0) })
  }

  static let timesSigns: String = "x×*х"

  /// In millionths.
  static let multiplier: ValueFormat = ValueFormat(
    placeholder: "xM",
    ladder: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20, 30, 50, 100, 200].map {
      $0 * Scaling.unit / 10
    }, height: { $0 },
    parse: { text throws(Refusal) in
      let number = text.filter { !timesSigns.contains($0) }
      guard number.count + 1 == text.count,
        let (value, isExact) = Quantity(number)?.value(
          in: ["": Scaling.unit], reading: .asInEnglish),
        value <= Scaling.largest, value > 0 || isExact
      else { throw Refusal("Use a multiplier from x0 to x1000, such as x0.5.") }
      return value
    }, text: { "x" + $0.decimal(places: 6) })
}

extension ValueFormat<Thousandths> {
  static let steps: ValueFormat = number(
    "STEPS", in: 0...Rule.longestDuration,
    ladder: roundCounts.map(Thousandths.init(integerLiteral:)),
    advice: "Use 0 to 10,000 steps, for example 5 or 2.5.")

  static func number(
    _ placeholder: String, in range: ClosedRange<Thousandths>, ladder: [Thousandths] = [],
    advice: String
  ) -> ValueFormat {
    ValueFormat(
      placeholder: placeholder, ladder: ladder.filter(range.contains), height: { $0.count },
      parse: { text throws(Refusal) in
        let value = try Thousandths(parsing: text, atMost: range.upperBound, advice: advice)
        guard range.contains(value) else { throw Refusal(advice) }
        return value
      }, text: { $0.text })
  }
}

extension ValueFormat {
  /// The same, and whether a word follows the value. A nudge drops the word.
  func perhapsFollowed(by word: String) -> ValueFormat<(Value, Bool)> {
    ValueFormat<(Value, Bool)>(
      placeholder: placeholder, words: words, ladder: ladder.map { ($0, false) },
      height: { height($0.0) },
      parse: { text throws(Refusal) in
        guard text.cleaned.hasSuffix(" " + word) else { return (try parse(text), false) }
        return (try parse(String(text.cleaned.dropLast(word.count + 1))), true)
      }, text: { text($0.0) + ($0.1 ? " " + word : "") })
  }

  /// The same with a word for no value, which stands at one end of the ladder.
  func or(_ word: String, isHighest: Bool) -> ValueFormat<Value?> {
    ValueFormat<Value?>(
      placeholder: placeholder + "|" + word, words: [word],
      ladder: isHighest ? ladder + [nil] : [nil] + ladder,
      height: { $0.map(height) ?? (isHighest ? .max : .min) },
      parse: { text throws(Refusal) in
        text.cleaned.filter { $0 != " " } == word ? nil : try parse(text)
      }, text: { $0.map(text) ?? word })
  }
}

extension ValueFormat<Thousandths?> {
  static let reproduction: ValueFormat = ValueFormat<Thousandths>.number(
    "X", in: 0...1_000,
    ladder: [5, 8, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100, 150].map {
      Thousandths(count: $0 * 100)
    },
    advice: "Use a number from 0 to 1,000, such as 2.5, or 'off'."
  ).or("off", isHighest: false)

  static func stepsOrForever(atLeast fewest: Thousandths, climbingTo most: Int = 30) -> ValueFormat
  {
    ValueFormat<Thousandths>.number(
      "STEPS", in: fewest...Rule.longestDuration,
      ladder: roundCounts.filter { $0 <= most }.map(Thousandths.init(integerLiteral:)),
      advice: "Use \(fewest.text) to 10,000 steps, or 'forever'."
    ).or("forever", isHighest: true)
  }
}

extension ValueFormat<Amount?> {
  static let capacity: ValueFormat = ValueFormat<Amount>(
    placeholder: "N|SHARE",
    ladder: [1, 2, 3, 5, 10, 15, 20, 30, 50].map { .share(Chance(percent: $0)) },
    // A number of people stands below every share.
    height: { if case .share(let share) = $0 { share.billionths } else { 0 } },
    parse: { text throws(Refusal) in
      try Amount(
        parsing: text.cleaned, advice: "Use a number of people, a share such as 5%, or 'off'.")
    },
    text: { $0.text }
  ).or("off", isHighest: false)
}

extension Thousandths {
  /// A whole number in any of its forms, or a decimal to the nearest thousandth.
  fileprivate init(parsing text: String, atMost most: Thousandths, advice: String) throws(Refusal) {
    if Quantity(text)?.ambiguousMark != ".",
      let whole = try? WholeNumber.parse(text, in: 0...most.count / Self.scale, advice: advice)
    {
      self.init(integerLiteral: whole)
      return
    }
    guard let quantity = Quantity(text), quantity.unit.isEmpty,
      let (count, isExact) = quantity.value(times: Self.scale, reading: .decimalPoint),
      count > 0 || isExact, !(quantity.hasStrayComma && text.last == "0")
    else { throw Refusal(advice) }
    // No one writes a decimal's last zeros, but many write 1.000 for a thousand.
    guard quantity.ambiguousMark == nil || text.last != "0" || count > most.count / Self.scale
    else {
      throw Refusal(
        "\(text.cleaned.quoted) could mean \(count.decimal(places: 3)) or \(count). Write the one you want."
      )
    }
    self.init(count: count)
  }
}
