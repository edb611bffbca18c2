import Commands

/// One `--vary`: a name, and the values that it takes.
package struct Variation: Equatable, Sendable {
  private static let forms: String = "Write --vary NAME=a,b,c or --vary NAME=from..to/step."

  package let name: String
  package let values: [String]
  /// About a comma that may have been meant as a decimal one.
  package var warning: String? = nil
}

extension Variation {
  package init(_ text: String) throws(Refusal) {
    let sides = text.split(separator: "=", maxSplits: 1).map(\.trimmed)
    guard sides.count == 2, !sides[0].isEmpty else {
      throw Refusal("--vary needs a name and its values. \(Self.forms)")
    }
    let name = sides[0].cleaned
    let warning = try DecimalComma.check(sides[1], of: name)
    do {
      self.init(name: name, values: try Self.values(in: sides[1], of: name), warning: warning)
    } catch {
      let isLikely = warning != nil || sides[1].contains("..") && sides[1].contains(",")
      throw isLikely ? Refusal("\(error) \(DecimalComma.advice)") : error
    }
  }

  /// Refuses a name that is given values twice.
  package static func check(names: [String], against flags: Options) throws(Refusal) {
    for (index, name) in names.enumerated() {
      guard !names[..<index].contains(name) else {
        throw Refusal("--vary gives \(name.quoted) twice. List its values in one --vary.")
      }
      guard flags.scenario.values[name] == nil else {
        throw Refusal("\(name.quoted) is given by both --set and --vary. Leave one out.")
      }
    }
  }

  private static func values(in list: String, of name: String) throws(Refusal) -> [String] {
    var values: [String] = []
    for item in try Self.items(in: list) {
      values += try Self.values(of: item)
      guard values.count <= SweepPlan.mostCombinations else { throw SweepPlan.tooManyValues }
    }
    var seen: Set<String> = []
    if let repeated = values.first(where: { !seen.insert($0).inserted }) {
      throw Refusal("--vary \(name) has the value \(repeated.quoted) twice. Give each once.")
    }
    return values
  }

  /// Splits at the commas that are outside double quotes and brackets.
  private static func items(in list: String) throws(Refusal) -> [String] {
    var items = [""]
    var isQuoted = false
    var depth = 0
    for character in list {
      if character == "\"" { isQuoted.toggle() }
      if !isQuoted { depth += character == "(" ? 1 : character == ")" ? -1 : 0 }
      if character == ",", !isQuoted, depth == 0 {
        items.append("")
      } else {
        items[items.count - 1].append(character)
      }
    }
    guard !isQuoted, depth == 0 else {
      throw Refusal("--vary has an unmatched quote or bracket. Add the other one.")
    }
    return items.map(\.trimmed)
  }

  private static func values(of item: String) throws(Refusal) -> [String] {
    guard !item.isEmpty else { throw Refusal("--vary has an empty value. \(forms)") }
    if item.first == "\"", item.last == "\"" { return [String(item.dropFirst().dropLast())] }
    if item.count == 3, item.first == "0", item.allSatisfy(\.isNumber) {
      throw Refusal("In --vary, commas separate values. Write 10,000 as 10000 or 10k.")
    }
    guard item.first != "(", let dots = item.firstRange(of: "..") else { return [item] }
    let parts = item[dots.upperBound...].split(separator: "/", omittingEmptySubsequences: false)
    guard parts.count == 2, parts[0].first != ".", let from = RangeNumber(item[..<dots.lowerBound]),
      let to = RangeNumber(parts[0]), let step = RangeNumber(parts[1])
    else {
      throw Refusal(
        "\(item.quoted) is not a range. Write from..to/step in numbers, such as 50%..70%/2%.")
    }
    return try range(from: from, to: to, step: step)
  }

  private static func range(from: RangeNumber, to: RangeNumber, step: RangeNumber) throws(Refusal)
    -> [String]
  {
    guard step.units > 0 else { throw Refusal("A range cannot step by 0. Give a larger step.") }
    guard to.isPercentage == step.isPercentage,
      from.isPercentage == to.isPercentage || from.units == 0
    else { throw Refusal("A range needs % on all its numbers or on none, as in 50%..70%/2%.") }
    let steps = abs(to.units - from.units) / step.units
    guard steps < SweepPlan.mostCombinations else { throw SweepPlan.tooManyValues }
    return (0...steps).map { count in
      var value = step
      value.units = from.units + count * step.units * (to.units - from.units).signum()
      return value.text
    }
  }
}

extension StringProtocol {
  fileprivate var trimmed: String {
    String(drop(while: \.isWhitespace).reversed().drop(while: \.isWhitespace).reversed())
  }
}

/// In `--vary` a comma separates values, which may not be what someone who writes 57,5% meant.
enum DecimalComma {
  static let advice: String =
    "In --vary a comma separates values, so write a decimal comma as a dot."

  /// Looks for two neighbouring values that are more like one number than like part of a list. It
  /// refuses those that no one would list, and returns a warning about those that someone might.
  static func check(_ list: String, of name: String) throws(Refusal) -> String? {
    let items = list.split(separator: ",", omittingEmptySubsequences: false)
    let numbers = items.compactMap { Int($0) }
    let isOrderly = numbers == numbers.sorted() || numbers == numbers.sorted(by: >)
    var warning: String?
    for (whole, part) in zip(items, items.dropFirst())
    where Int(whole) != nil && part.first?.isNumber == true {
      let digits = part.prefix(while: \.isNumber)
      let isShare = part.dropFirst(digits.count) == "%"
      // Three digits are more likely thousands, which `Variation` refuses.
      if isShare || digits.count == 2 && digits.first == "0" {
        let second = isShare ? "\(whole)%,\(part)" : "\(whole),\(part.dropFirst())"
        throw Refusal(
          "In --vary \(name), \(whole),\(part) could be one value or two. Write \(whole).\(part) or \(second)."
        )
      }
      guard !isOrderly && part.count < 3 || whole == "0" && items.count == 2 else { continue }
      warning =
        warning
        ?? "--vary \(name) takes \(whole) and \(part) as two values. If that is a decimal comma, write \(whole).\(part)."
    }
    return warning
  }
}

/// An exact decimal number from a range, such as `0.25`, `55%` or `10k`.
package struct RangeNumber: Sendable {
  package static let places: Int = 8
  private static let multipliers: [String: Int] = [
    "": 1, "%": 1, "k": 1_000, "m": 1_000_000, "b": 1_000_000_000,
  ]

  /// In units of 10^-8, so that steps add up without rounding.
  package var units: Int
  package let isPercentage: Bool

  package init?(_ text: some StringProtocol) {
    guard let quantity = Quantity(text), !quantity.hasComma,
      let multiplier = Self.multipliers[quantity.unit],
      let (units, isExact) = quantity.value(
        times: multiplier * 100_000_000, reading: .decimalPoint), isExact, units < Quantity.ceiling
    else { return nil }
    self.units = units
    isPercentage = quantity.unit == "%"
  }

  package var value: Double { Double(units) / (isPercentage ? 1e10 : 1e8) }

  package var text: String { units.decimal(places: Self.places) + (isPercentage ? "%" : "") }
}
