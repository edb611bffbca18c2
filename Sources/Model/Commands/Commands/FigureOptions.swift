import Epidemic

/// What the options of `export` ask for.
package struct FigureOptions: Equatable, Sendable {
  package enum Subject: String, CaseIterable, Sendable {
    case chart, cases, tree, generations, model
  }

  package private(set) var style: FigureStyle = FigureStyle()
  package private(set) var only: [Metric]? = nil
  package private(set) var subject: Subject? = nil

  package init() {}

  init(_ words: ArraySlice<String>) throws(Refusal) {
    for word in words {
      let (written, value) = word.cut(at: "=")
      let name = written.cleaned
      if name == "log" || name == "linear" {
        guard value == nil else { throw Refusal("'\(name)' takes no value. Leave it out.") }
        style.isLogarithmic = name == "log"
        continue
      }
      guard let value else {
        throw Refusal(
          "Give one file name, in quotes if it has spaces, and so any option's value. "
            + "Only 'log' and 'linear' stand alone.")
      }
      switch try Choice.index(of: name, among: ["title", "only", "what", "per"]) {
      case 0: try style.readTitle(value)
      case 1: only = try Metric.columns(in: value.cleaned)
      case 2: subject = try Choice.parse(value) as Subject
      default: style.per = try Choice.parse(value) as FigureStyle.TimeUnit
      }
    }
  }

  package var title: String? { style.title }
}

/// How a chart is to look, whatever it shows: `--title`, `--log` and `--per`, and the like for `export`.
package struct FigureStyle: Equatable, Sendable {
  package enum TimeUnit: String, CaseIterable, Sendable {
    case step, week, year
  }

  package static let longestTitle: Int = 120

  /// What is `nil` stays as the chart has it.
  package private(set) var title: String? = nil
  package var isLogarithmic: Bool? = nil
  package var per: TimeUnit? = nil

  package init() {}

  mutating func readTitle(_ text: some StringProtocol) throws(Refusal) {
    guard text.count <= Self.longestTitle else {
      throw Refusal("A title takes at most \(Self.longestTitle) characters. Shorten it.")
    }
    title = text.replacingControls { _ in " " }
  }
}
