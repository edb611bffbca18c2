import Epidemic

/// What the options of `export` ask for.
package struct FigureOptions: Equatable, Sendable {
  package enum Subject: String, CaseIterable, Sendable { case chart, cases, tree, generations }

  package static let longestTitle: Int = 120

  package private(set) var title: String? = nil
  package private(set) var only: [Curve]? = nil
  package private(set) var subject: Subject? = nil

  package init() {}

  init(_ words: [String]) throws(Refusal) {
    for word in words {
      let parts = word.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
      guard parts.count == 2 else {
        throw Refusal("Give one file name, in quotes if it has spaces, and so any option's value.")
      }
      switch try Choice.index(of: parts[0].cleaned, among: ["title", "only", "what"]) {
      case 0: title = parts[1].replacingControls { _ in " " }
      case 1: only = try Curve.columns(in: parts[1].cleaned)
      default: subject = try Choice.parse(parts[1].cleaned) as Subject
      }
    }
    guard title?.count ?? 0 <= Self.longestTitle else {
      throw Refusal("A title takes at most \(Self.longestTitle) characters. Shorten it.")
    }
  }

}
