import Commands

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

  static func mayBeIn(_ list: String) -> Bool {
    let marks = Array(list)
    return marks.indices.dropFirst().dropLast().contains {
      marks[$0] == "," && marks[$0 - 1].isNumber && marks[$0 + 1].isNumber
    }
  }
}
