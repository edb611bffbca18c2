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
