/// The smallest pieces of an area's text.
enum AreaToken: Equatable {
  /// Capped just above the largest coordinate.
  case number(Int)
  case comma
  /// Any way to write "from ... to ...".
  case through
  case star
  case word(String)
  /// `random` and what follows it, which is a count or a share and not a coordinate.
  case random(String)
  /// `each` and a percentage.
  case each(String)
  /// `hubs` and an amount, and `on` and a name after a `within`. Elsewhere those words may be tags.
  case hubs(String)
  case on(String)
  case other
}

struct AreaScanner {
  private static let wordsBeforeNumbers: Set<String> = [
    "to", "random", "row", "rows", "col", "cols", "column", "columns", "line", "circle", "ring",
    "center", "centre", "middle", "all", "everyone", "within",
  ]

  private var rest: ArraySlice<Unicode.Scalar>
  private var hasWithin: Bool = false

  /// `text` must be cleaned.
  static func tokens(in text: String, numbersUpTo cap: Int) -> [AreaToken] {
    var scanner = AreaScanner(rest: text.scalars)
    var tokens: [AreaToken] = []
    tokens.reserveCapacity(min(scanner.rest.count, 16))
    while let token = scanner.next(cap: cap) { tokens.append(token) }
    return tokens
  }

  private mutating func next(cap: Int) -> AreaToken? {
    var gap = pass(while: Self.isFiller)
    // The comma in `(3,4), (7,8)` only separates.
    if gap.contains(")"), rest.first == "," {
      rest.removeFirst()
      gap = pass(while: Self.isFiller)
    }
    guard let first = rest.first else { return nil }
    if first.isDigit {
      let digits = pass(while: \.isDigit)
      return .number(
        digits.reduce(0) { $0 > cap / 10 ? cap : min(10 * $0 + Int($1.value) - 48, cap) })
    }
    if first.isLetter || !first.isASCII && first.properties.isAlphabetic {
      var word = take(while: \.properties.isAlphabetic)
      // `row3` is a row, and `over65` a tag.
      if !(rest.first?.isDigit == true && Self.wordsBeforeNumbers.contains(word)) {
        word += take(while: \.canBeInName)
      }
      let before = rest
      switch (word, takeAmount()) {
      case ("random", let amount): return .random(amount)
      case ("each", let amount) where amount.hasSuffix("%"): return .each(amount)
      case ("hubs", let amount) where amount.first?.isDigit == true && !amount.contains(","):
        return .hubs(amount)
      case ("on", let name) where hasWithin && !name.isEmpty: return .on(name)
      default: rest = before
      }
      hasWithin = hasWithin || word == "within"
      return word == "to" ? .through : .word(word)
    }
    if first == "." { return (2...3).contains(take { $0 == "." }.count) ? .through : .other }
    rest.removeFirst()
    switch first {
    case ",": return .comma
    case "*": return .star
    case ":", "…": return .through
    // In `3,4 -5,6` it may be a minus sign.
    case "-", "–", "—", "−", "‑":
      return gap.last == " " && rest.first?.isDigit == true ? .other : .through
    default: return .other
    }
  }

  private static func isFiller(_ scalar: Unicode.Scalar) -> Bool {
    scalar == " " || scalar == "(" || scalar == ")"
  }

  private mutating func takeAmount() -> String {
    _ = take { $0 == " " }
    let amount = take { $0 != " " && $0 != ")" }
    guard rest.starts(with: " %".unicodeScalars) else { return amount }
    rest.removeFirst(2)
    return amount + "%"
  }

  private mutating func take(while isWanted: (Unicode.Scalar) -> Bool) -> String {
    String(scalars: pass(while: isWanted))
  }

  private mutating func pass(while isWanted: (Unicode.Scalar) -> Bool) -> ArraySlice<Unicode.Scalar>
  {
    let passed = rest.prefix(while: isWanted)
    rest = rest[passed.endIndex...]
    return passed
  }
}
