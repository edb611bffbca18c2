import Epidemic
import Runs

extension Layer {
  static let kinds: [String] = ["random", "regular", "hubs", "small-world", "households"]

  /// As `network` takes it.
  package var text: String {
    kindText.hasPrefix(name + " ") ? kindText : name + " " + kindText
  }

  private var kindText: String {
    switch kind {
    case .random(let mean): return "random \(mean.text)"
    case .regular(let links): return "regular \(links)"
    case .hubs(let exponent, let least, let most):
      return "hubs exponent=\(exponent.text) least=\(least) most=\(most)"
    case .smallWorld(let links, let rewire): return "small-world \(links) rewire=\(rewire.text)"
    case .households(let shares):
      let sizes = shares.indices.filter { shares[$0] != .never }
      let words = sizes.map { sizes.count == 1 ? "\($0)" : "\($0)=\(shares[$0].text)" }
      return "households " + words.joined(separator: " ")
    }
  }

  /// That of a layer, which may be its kind, or of a stock.
  static func parseName(_ word: String) throws(Refusal) -> String {
    kinds.contains(word) ? word : try Names.parseState(word)
  }
}

extension Arguments {
  /// `[NAME] KIND ...` or `[NAME] off`.
  func network() throws(Refusal) -> OwnModel.Line {
    var rest = text.assignments.flatMap { part in
      part.contains("=") ? [part.filter { $0 != " " }] : part.split(separator: " ").map(String.init)
    }[...]
    guard let first = rest.first, rest != ["off"] else { return .noLayer(nil) }
    let second = rest.dropFirst().first ?? ""
    if second.first?.isLetter == true, !second.contains("=") { rest.removeFirst() }
    guard rest != ["off"] else { return .noLayer(first) }
    let word = Layer.kinds[try Choice.index(of: rest.removeFirst(), among: Layer.kinds)]
    var options = LayerOptions(rest)
    let kind = try options.kind(word)
    if let stray = options.unused.first {
      throw Refusal("'\(word)' does not take \(stray.quoted) here. 'help network' has its form.")
    }
    return .layer(Layer(try Layer.parseName(first), kind))
  }
}

/// What follows a layer's kind. Each word is taken out as it is read.
private struct LayerOptions {
  private(set) var unused: [String]

  init(_ words: ArraySlice<String>) {
    unused = Array(words)
  }

  mutating func kind(_ word: String) throws(Refusal) -> Layer.Kind {
    func whole(_ text: String?, _ range: ClosedRange<Int> = 1...1_000) throws(Refusal) -> Int {
      try WholeNumber.parse(
        text ?? "", in: range, example: "'network \(word) \(word == "hubs" ? "least=" : "")4'")
    }
    switch word {
    case "random":
      let advice = "Give the mean links, up to 1,000, as in 'network random 10'."
      let format = ValueFormat.number("K", in: Thousandths(count: 1)...1_000, advice: advice)
      return .random(mean: try format.parse(take() ?? ""))
    case "regular": return .regular(try whole(take()))
    case "hubs":
      let format = ValueFormat.number(
        "X", in: 0...10, advice: "Use an exponent from 0 to 10, such as 2.5.")
      let least = try whole(take("least") ?? "4")
      return .hubs(
        exponent: try format.parse(take("exponent") ?? "2.5"), least: least,
        most: try whole(take("most") ?? "1000", least...10_000))
    case "small-world":
      let links = try whole(take())
      guard links.isMultiple(of: 2) else {
        throw Refusal(
          "A ring has as many links on each side. Use an even number, such as \(links + 1).")
      }
      return .smallWorld(links, rewire: try Chance(parsing: take("rewire") ?? "5%"))
    default:
      var shares = Array(repeating: Chance.never, count: 51)
      if unused.count < 2, unused.first?.contains("=") != true {
        unused = ["\(try whole(take(), 1...50))=100%"]
      }
      for size in 1...50 { shares[size] = try Chance(parsing: take("\(size)") ?? "0") }
      let total = shares.reduce(0) { $0 + $1.billionths }
      guard total == Chance.scale else {
        throw Refusal(
          "The shares of households of 1 to 50 add up to \(total.decimal(places: 7))%. Make that 100%, as in 'households 1=30% 4=70%'."
        )
      }
      return .households(Array(shares[...(shares.lastIndex { $0 != .never } ?? 1)]))
    }
  }

  /// The value of `name=VALUE`, or with no name the first word that has none.
  private mutating func take(_ name: String? = nil) -> String? {
    let index = unused.firstIndex { $0.sides?.0 == name }
    return index.map { unused.remove(at: $0) }.map { $0.sides?.1 ?? $0 }
  }
}
