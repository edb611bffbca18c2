import Epidemic
import Runs

/// Reads a list of areas. Whether they are inside the group, and whether a tag exists, is checked
/// when they are used.
package struct AreaParser {
  package static let mostAreas: Int = 10_000
  package static let longestChain: Int = 16
  package static let keywords: [String] =
    ["center", "all", "row", "col", "random", "each", "line", "circle", "ring"]
    + Health.allCases.map(\.name) + ["isolated", "within", "in", "except"]

  private var tokens: ArraySlice<AreaToken>
  private let text: String

  package static func parse(_ text: String) throws(Refusal) -> [Area] {
    let text = text.cleaned
    let tokens = AreaScanner.tokens(in: text, numbersUpTo: Area.largestCoordinate + 1)
    if tokens.count == 2, case .number(let row) = tokens[0], case .number(let column) = tokens[1] {
      return [.person(Place(row: row - 1, column: column - 1))]
    }
    var parser = AreaParser(tokens: tokens[...], text: text)
    var areas: [Area] = []
    repeat {
      guard areas.count < mostAreas else {
        throw Refusal("A command takes at most \(mostAreas.grouped) areas. Use several commands.")
      }
      do {
        areas.append(try parser.chain())
      } catch {
        // A mistyped shape reads as a tag, and only its numbers then make no sense.
        for name in areas.flatMap(\.tagNames)
        where Spelling.nearest(to: name, among: keywords) != nil {
          try Names.check(name, among: [])
        }
        throw error
      }
    } while !parser.tokens.isEmpty
    if areas.contains(where: \.isCompound) { try refuseGrouping(in: text) }
    return areas
  }

  /// For areas that are counted or looked at, which must be the same people each time.
  static func parseDefinite(_ text: String) throws(Refusal) -> [Area] {
    let areas = try parse(text)
    guard !areas.contains(where: \.isRandom) else {
      throw Refusal(
        "'random', 'each' and 'friends of' are for edits. Tag those people first, as in 'tag some random 10%'."
      )
    }
    return areas
  }

  /// Brackets are passed over, which would change the meaning of any that hold several forms.
  private static func refuseGrouping(in text: String) throws(Refusal) {
    var openings: [String.Index] = []
    for index in text.indices where text[index] == "(" || text[index] == ")" {
      guard text[index] == ")" else {
        openings.append(index)
        if openings.count <= longestChain { continue }
        throw grouping
      }
      guard let start = openings.popLast() else { continue }
      let inside = AreaScanner.tokens(in: String(text[start..<index]), numbersUpTo: .max / 2)
      var parser = AreaParser(tokens: inside[...], text: "")
      if (try? parser.form()) != nil, !parser.tokens.isEmpty { throw grouping }
    }
  }

  fileprivate static let misplacedAs: Refusal = Refusal(
    "'as' comes last in an 'infect', with one name of its own: 'infect random 5 as delta'.")
  private static let grouping: Refusal = Refusal(
    "Brackets cannot group forms: a chain reads from left to right. Put chains side by side, as in "
      + "'sick in row 1 sick in row 2', or tag the people first.")

  private mutating func chain() throws(Refusal) -> Area {
    guard !tokens.starts(with: [.word("friends"), .word("of")]) else {
      tokens.removeFirst(2)
      guard !tokens.starts(with: [.word("friends"), .word("of")]) else {
        throw Refusal("For friends of friends, tag the first ones, or use 'within 2 of'.")
      }
      return .friends(of: try chain())
    }
    let first = try form()
    var links: [Area.Link] = []
    while case .word(let word) = tokens.first, word == "in" || word == "except" {
      tokens.removeFirst()
      guard links.count + 1 < Self.longestChain else {
        throw Refusal("A chain has at most \(Self.longestChain) forms. Tag part of it first.")
      }
      let form = try laterForm(after: word)
      links.append(word == "in" ? .in(form) : .except(form))
    }
    return links.isEmpty ? first : .chain(first, links)
  }

  private mutating func laterForm(after word: String) throws(Refusal) -> Area {
    guard !tokens.isEmpty else {
      throw Refusal("Say who after '\(word)', such as 'sick' or 'row 3'.")
    }
    let form = try form()
    guard !form.isRandom else {
      let (name, example) = form.eachChance == nil ? ("random", "random 50") : ("each", "each 5%")
      throw Refusal(
        "'\(name)' stands first, as in '\(example) in elderly', and picks from the rest.")
    }
    return form
  }

  private mutating func within() throws(Refusal) -> Area {
    guard let radius = number(), take(.word("of")), tokens.first != .word("within") else {
      throw Refusal("'within' needs one radius and one form, for example 'within 2 of sick'.")
    }
    guard radius <= Area.largestRadius else {
      throw Refusal("'within' reaches at most \(Area.largestRadius). A circle can be any size.")
    }
    let form = try laterForm(after: "of")
    guard case .on(let layer) = tokens.first else { return .within(radius, of: form) }
    tokens.removeFirst()
    return .within(radius, of: form, on: try Layer.parseName(layer))
  }

  private mutating func form() throws(Refusal) -> Area {
    let before = tokens
    switch tokens.popFirst() {
    case .word(let word): return try area(named: word)
    case .random(let amount): return .random(try Self.amount(amount))
    case .hubs(let amount): return .hubs(try Self.amount(amount))
    case .each(let share): return .each(try Chance(parsing: share))
    default:
      tokens = before
      guard let area = pointOrBlock(), tokens.first != .comma, tokens.first != .through else {
        throw unclear
      }
      return area
    }
  }

  private mutating func area(named word: String) throws(Refusal) -> Area {
    switch word {
    case "center", "centre", "middle": return .center
    case "all", "everyone": return .all
    case "row", "rows", "col", "cols", "column", "columns":
      guard let span = span(), tokens.first != .comma else {
        throw Refusal("Give one number or a range, for example '\(word) 3' or '\(word) 4-6'.")
      }
      let isRow = word.hasPrefix("r")
      return .block(rows: isRow ? span.range : nil, columns: isRow ? nil : span.range)
    case "line":
      let start = place()
      _ = take(.through)
      guard let start, let end = place() else {
        throw Refusal("A line needs its two ends, for example 'line 1,1 9,9'.")
      }
      try Self.checkSize(start.row, start.column, end.row, end.column)
      return .line(start, end)
    case "circle", "ring":
      guard let middle = place(), let radius = number(),
        tokens.first != .comma, tokens.first != .other
      else { throw Refusal("A \(word) needs a middle and a radius, for example '\(word) 5,5 3'.") }
      try Self.checkSize(middle.row, middle.column, radius - 1)
      return word == "ring" ? .ring(middle, radius: radius) : .circle(middle, radius: radius)
    case "isolated": return .isolated
    case "within": return try within()
    case "each": throw Refusal("'each' takes a percentage, as in 'each 5%'.")
    case "as": throw Self.misplacedAs
    case "in", "except":
      throw Refusal("'\(word)' stands between two forms, as in 'all \(word) row 3'.")
    default:
      if let health = Health(named: word) { return .state(health) }
      if !Names.keywords.contains(word), word.count <= Names.longest { return .tag(word) }
      throw Refusal(word, isNot: "an area", among: Self.keywords, otherwise: Self.forms)
    }
  }

  private mutating func pointOrBlock() -> Area? {
    guard let rows = span(), take(.comma), let columns = span() else { return nil }
    switch (rows, columns) {
    case (.one(let row), .one(let column)):
      return .person(Place(row: row, column: column))
    case (.one(let top), .between(let left, let bottom)) where tokens.first == .comma:
      tokens.removeFirst()
      guard let right = number() else { return nil }
      return .block(
        rows: Span.between(top, bottom).range, columns: Span.between(left, right - 1).range)
    default:
      return .block(rows: rows.range, columns: columns.range)
    }
  }

  /// Rows or columns, counted from 0.
  private enum Span {
    case every
    case one(Int)
    case between(Int, Int)

    var range: Range<Int>? {
      switch self {
      case .every: nil
      case .one(let only): only..<only + 1
      case .between(let one, let two): min(one, two)..<max(one, two) + 1
      }
    }
  }

  private mutating func span() -> Span? {
    if take(.star) { return .every }
    guard let first = number() else { return nil }
    guard take(.through) else { return .one(first - 1) }
    return number().map { .between(first - 1, $0 - 1) }
  }

  private mutating func place() -> Place? {
    guard let row = number(), take(.comma), let column = number() else { return nil }
    return Place(row: row - 1, column: column - 1)
  }

  private mutating func number() -> Int? {
    guard case .number(let value) = tokens.first else { return nil }
    tokens.removeFirst()
    return value
  }

  private mutating func take(_ token: AreaToken) -> Bool {
    guard tokens.first == token else { return false }
    tokens.removeFirst()
    return true
  }

  private static func amount(_ text: String) throws(Refusal) -> Amount {
    let advice = "Give a number of people or a share up to 100%: 'random 10' or 'random 2.5%'."
    let amount = try Amount(parsing: text, advice: advice)
    guard amount.count(inGroupOf: 1) <= GroupLayout.sizes.upperBound else { throw Refusal(advice) }
    return amount
  }

  private static func checkSize(_ values: Int...) throws(Refusal) {
    guard values.contains(where: { $0 >= Area.largestCoordinate }) else { return }
    throw Refusal("The numbers in a shape go up to \(Area.largestCoordinate.grouped).")
  }

  static let forms: String = "Use row,col from 1, such as 3,4 or 2-5,3-8. 'help areas' has more."

  /// Never guesses, but shows the likely forms with the user's own numbers.
  private var unclear: Refusal {
    let all = AreaScanner.tokens(in: text, numbersUpTo: Area.largestCoordinate)
    let numbers = all.compactMap { if case .number(let value) = $0 { value } else { nil } }
    let marks = all.filter { if case .number = $0 { false } else { true } }
    let band = text.split(separator: " ").last.flatMap { (word: Substring) -> String? in
      let name = "g" + word.filter { $0 != "+" }
      return word.first?.isNumber == true && word.contains(where: "-+".contains)
        && word.allSatisfy { $0.isNumber || "-+".contains($0) }
        ? " A subgroup that a file calls \(word) is \(name) here." : nil
    }
    let notAnArea = Refusal("\(text.quoted) is not an area. \(Self.forms)\(band ?? "")")
    let forms: [String]
    switch (numbers.count, marks) {
    case (0, []): return Refusal("Say who, for example 3,4 or 2-5,3-8. 'help areas' has more.")
    case (1, []): forms = ["row \(numbers[0])", "col \(numbers[0])", "random \(numbers[0])"]
    case (1, [.other]) where text.hasSuffix("%"): forms = ["random \(text)"]
    case (1, _) where marks.count == 1 && text.first?.isNumber == true:
      guard case .word(let word) = marks[0] else { return notAnArea }
      forms = ["random \(numbers[0]) in \(word)"]
    case (2, [.through]):
      let span = "\(numbers[0])-\(numbers[1])"
      forms = ["row " + span, "col " + span, "\(numbers[0]),\(numbers[1])"]
    case (4, _) where marks.allSatisfy { $0 == .comma }:
      let one = "\(numbers[0]),\(numbers[1])"
      let two = "\(numbers[2]),\(numbers[3])"
      forms = ["\(one) \(two)", "\(one)-\(two)"]
    default: return notAnArea
    }
    return Refusal("\(text.quoted) is unclear. Use \(forms.map(\.quoted).listed(joinedBy: "or")).")
  }
}

extension Area {
  fileprivate var isCompound: Bool { !isShape && forms != [self] }
}

extension Edit {
  /// `AREA`, perhaps with `as NAME` and then `only=healthy`.
  init(infecting all: [String]) throws(Refusal) {
    let words = all.dropLast(all.last?.cleaned == "only=healthy" ? 1 : 0)
    let hasVariant = words.count > 2 && words[words.count - 2].cleaned == "as"
    self.init(
      .infect, try AreaParser.parse(words.dropLast(hasVariant ? 2 : 0).joined(separator: " ")))
    isForHealthyOnly = words.count < all.count
    guard hasVariant, let last = words.last else { return }
    variant = try? Names.parseTag(last)
    guard variant == nil else { return }
    if (try? AreaParser.parse(last)) != nil { throw AreaParser.misplacedAs }
    throw Refusal(
      "\(last.quoted) cannot name a variant. Use a letter and then letters, digits and -, as in 'as delta'."
    )
  }
}
