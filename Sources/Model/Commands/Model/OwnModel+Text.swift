import Epidemic
import Runs

/// One thing that a line can say of a state or a stock, after its colon.
private struct Trait<Subject>: Sendable {
  /// With capitals for its values.
  let usage: String
  let read: @Sendable (String, inout Subject) throws(Refusal) -> Void
  /// The text after its word, once for each time that it is said.
  let values: @Sendable (Subject) -> [String]

  var word: String { String(usage.prefix { $0 != " " }) }
}

extension Trait {
  init<Value>(
    _ word: String, _ path: any WritableKeyPath<Subject, Value> & Sendable,
    _ format: ValueFormat<Value>
  ) {
    self.init(usage: word + " " + format.placeholder) { text, subject throws(Refusal) in
      subject[keyPath: path] = try format.parse(text)
    } values: {
      [format.text($0[keyPath: path])]
    }
  }

  /// One that may be left out.
  init<Value>(
    _ word: String, optional path: any WritableKeyPath<Subject, Value?> & Sendable,
    _ format: ValueFormat<Value>
  ) {
    self.init(usage: word + " " + format.placeholder) { text, subject throws(Refusal) in
      subject[keyPath: path] = try format.parse(text)
    } values: {
      $0[keyPath: path].map { [format.text($0)] } ?? []
    }
  }

  /// Returns the words that were given. A comma between two digits is part of a number.
  static func read(_ text: String, by table: [Trait], into subject: inout Subject) throws(Refusal)
    -> Set<String>
  {
    var parts: [String] = []
    for part in text.split(separator: ",", omittingEmptySubsequences: false) {
      if parts.last?.last?.isDigit == true, part.first?.isDigit == true {
        parts[parts.count - 1] += "," + part
      } else {
        parts.append(String(part))
      }
    }
    var given: Set<String> = []
    for part in parts.map(\.cleaned) where !part.isEmpty {
      var words = part.split(separator: " ").map(String.init)
      // `2 each` has its word last.
      if words.last == "each" { words = ["each"] + words.dropLast() }
      guard let trait = table.first(where: { $0.word == words[0] }) else {
        let all = "Use \(table.map(\.usage.quoted).listed(joinedBy: "or")), apart by commas."
        throw Refusal(
          "\(part.quoted) is not a trait. \(Spelling.advice(for: words[0], among: table.map(\.word), otherwise: all))"
        )
      }
      let count = trait.values(subject).count
      if let other = words.dropFirst(2).first(where: table.map(\.word).contains) {
        throw Refusal("Put a comma before \(other.quoted).")
      }
      try Refusal.naming(part.quoted) {
        try trait.read(words.dropFirst().joined(separator: " "), &subject)
      }
      guard given.insert(trait.word).inserted || trait.values(subject).count > count else {
        throw Refusal("\(trait.word.quoted) is given twice. Leave one out.")
      }
    }
    return given
  }

  static func text(of subject: Subject, by table: [Trait]) -> String {
    let parts = table.flatMap { trait in trait.values(subject).map { trait.word + " " + $0 } }
    return parts.isEmpty ? "" : ": " + parts.joined(separator: ", ")
  }
}

private let stateTraits: [Trait<StateLine>] = [
  Trait("spreads", optional: \.spreads, .multiplier),
  Trait("catches", optional: \.catches, .multiplier),
  Trait("lasts", optional: \.lasts, .stepsOrForever(atLeast: 0)),
  Trait(usage: "then NAME SHARE or NAME") { text, line throws(Refusal) in
    line.next = try [Share](parsing: text)
  } values: {
    $0.next.map { [$0.text] } ?? []
  },
  Trait(usage: "each SHARE to NAME") { text, line throws(Refusal) in
    let sides = text.split(separator: " to ")
    guard sides.count == 2 else { throw Refusal("Write it as in 'each 10% to hospital'.") }
    let share = Share(try Names.parseState(sides[1]), try Chance(parsing: String(sides[0])))
    line.each = line.each.filter { $0.name != share.name } + [share]
  } values: {
    $0.each.map { "\($0.chance.text) to \($0.name)" }
  },
  Trait(usage: "sheds POOL") { text, line throws(Refusal) in
    let name = try Names.parseState(text)
    if !line.sheds.contains(name) { line.sheds.append(name) }
  } values: {
    $0.sheds
  },
]

extension Stock.Kind {
  fileprivate var traits: [Trait<Stock>] {
    let stay = ValueFormat.number(
      "STEPS", in: 1...Rule.longestDuration, advice: "Use 1 to 10,000 steps.")
    let amount = ValueFormat.number(
      "N", in: 0...1_000, advice: "Use a number from 0 to 1,000, such as 0.3.")
    return self == .pool
      ? [Trait("spreads", \.spreads, .multiplier), Trait("lasts", \.lasts, stay)]
      : [
        Trait("each", \.each, amount), Trait("bites", \.bites, amount),
        Trait("catches", \.catches, .chance), Trait("incubation", \.incubation, .steps),
        Trait("infects", \.infects, .chance), Trait("lifespan", \.lasts, stay),
      ]
  }

  /// The traits for which no default would be right.
  fileprivate var needs: [String] {
    self == .pool ? ["spreads", "lasts"] : ["each", "bites", "lifespan"]
  }
}

extension [Share] {
  /// `A 40% or B 10% or C`, in which the last takes the rest.
  fileprivate init(parsing text: String) throws(Refusal) {
    let parts = (" " + text.cleaned + " ").split(
      separator: " or ", omittingEmptySubsequences: false)
    var left = Chance.scale
    self = []
    for (index, part) in parts.enumerated() {
      let words = part.split(separator: " ")
      guard let first = words.first, first.first?.isDigit == false,
        words.count > 1 || index == parts.count - 1
      else {
        throw Refusal("Give each state but the last its share, as in 'carrier 40% or sick'.")
      }
      let name = try Names.parseState(first)
      let chance =
        words.count == 1
        ? Chance(billionths: Swift.max(0, left))
        : try Chance(parsing: words.dropFirst().joined(separator: " "))
      guard !contains(where: { $0.name == name }) else {
        throw Refusal("\(name.quoted) is named twice. Add its shares up.")
      }
      append(Share(name, chance))
      left -= chance.billionths
    }
    guard left != 0 else { return }
    let total = (Chance.scale - left).decimal(places: 7)
    throw Refusal(
      "The shares add up to \(total)%. "
        + (left < 0
          ? "Lower them to 100% in all."
          : "Join the states by 'or', and end with one that takes the rest, as in 'or recovered'."))
  }

  package var text: String {
    (dropLast().map { "\($0.name) \($0.chance.text)" } + suffix(1).map(\.name)).joined(
      separator: " or ")
  }
}

extension OwnModel.Line {
  /// The command that gives it.
  package var text: String {
    switch self {
    case .state(let line):
      "state \(line.name)" + (line.look.map { " is " + $0.name } ?? "")
        + Trait.text(of: line, by: stateTraits)
    case .births(let shares): "births " + shares.text
    case .stock(let stock):
      "\(stock.kind.rawValue) \(stock.name)" + Trait.text(of: stock, by: stock.kind.traits)
    case .layer(let layer): "network " + layer.text
    case .noLayer(let name): name.map { "network \($0) off" } ?? "network off"
    case .off(let name): name.map { "state \($0) off" } ?? "model off"
    }
  }

  /// Each thing that it says, such as `water: lasts 30`.
  package var traits: [String] {
    let parts = text.split { ":,".contains($0) }
    guard parts.count > 1, let name = parts[0].split(separator: " ").dropFirst().first else {
      return [text]
    }
    return parts.dropFirst().map { "\(name):\($0)" }
  }

  /// What it sets, without the values, so that it overrides only a line that sets the same.
  var subject: String {
    if case .layer(let layer) = self { return "network " + layer.name }
    guard case .state(let line) = self else { return String(text.prefix { $0 != ":" }) }
    let words = stateTraits.filter { !$0.values(line).isEmpty }.map(\.word)
    return (["state", line.name] + words + line.each.map(\.name) + line.sheds).joined(
      separator: " ")
  }
}

extension Arguments {
  /// `NAME WORDS: TRAITS`.
  private func modelLine() throws(Refusal) -> (name: String, words: [String], traits: String) {
    let (head, traits) = text.cleaned.cut(at: ":")
    let words = head.split(separator: " ").map(String.init)
    guard let first = words.first else { throw misuse }
    return (try Names.parseState(first), Array(words.dropFirst()), traits ?? "")
  }

  func state() throws(Refusal) -> OwnModel.Line {
    let (name, words, traits) = try modelLine()
    if words == ["off"], traits.isEmpty { return .off(name) }
    guard words.isEmpty ? !traits.isEmpty : words.dropLast() == ["is"] else { throw misuse }
    var line = StateLine(name)
    if let word = words.last {
      line.look = Health.allCases[try Choice.index(of: word, among: Health.allCases.map(\.name))]
      guard Health(named: name) == nil else {
        throw Refusal(
          "\(name.quoted) is built in. Change it with 'state \(name): ...', or use another name.")
      }
    }
    let given = try Trait.read(traits, by: stateTraits, into: &line)
    switch Health(named: name) {
    case .healthy where !given.isSubset(of: ["catches", "each"]):
      throw Refusal(
        "Everyone starts plain healthy, so that state takes only 'catches' and 'each'. Make another, as in 'state frail is healthy', and 'move' people to it."
      )
    case .exposed where line.lasts == .some(nil):
      throw Refusal(
        "The stay of exposed is incubation, which ends. Make a state that 'is exposed'.")
    case .sick, .vaccinated:
      guard (line.lasts ?? nil) ?? 1 >= 1 else {
        throw Refusal("The \(name) stay so for at least 1 step.")
      }
    default: break
    }
    return .state(line)
  }

  func births() throws(Refusal) -> OwnModel.Line {
    guard !words.isEmpty else { throw misuse }
    return .births(try [Share](parsing: text.cleaned == "off" ? Health.healthy.name : text))
  }

  func stock(_ kind: Stock.Kind) throws(Refusal) -> OwnModel.Line {
    let (name, words, traits) = try modelLine()
    guard Health(named: name) == nil else {
      throw Refusal("\(name.quoted) is a state. Use another name.")
    }
    if words == ["off"], traits.isEmpty { return .off(name) }
    guard words.isEmpty else { throw misuse }
    var stock = Stock(name, kind)
    let given = try Trait.read(traits, by: kind.traits, into: &stock)
    if let missing = kind.needs.first(where: { !given.contains($0) }) {
      throw Refusal("A \(kind.rawValue) needs \(missing.quoted), as in '\(entry.example ?? "")'.")
    }
    return .stock(stock)
  }

  /// `AREA... for STEPS`.
  func quarantine() throws(Refusal) -> Edit {
    let sides = text.cleaned.split(separator: " for ")
    guard sides.count == 2 else { throw misuse }
    let steps = try ValueFormat.wholeSteps(in: 1...10_000).parse(
      String(sides[1].prefix { $0 != "s" }))
    return Edit(.quarantine(steps: steps), try AreaParser.parse(String(sides[0])))
  }

  /// `AREA... to NAME`.
  func move() throws(Refusal) -> Edit {
    guard words.count > 2, words[words.count - 2].cleaned == "to" else { throw misuse }
    return Edit(
      .move(try Names.parseState(words[words.count - 1])),
      try AreaParser.parse(words.dropLast(2).joined(separator: " ")))
  }
}
