import Epidemic

/// A command that changes only how the run is looked at.
package enum ViewCommand: Equatable, Sendable {
  case scroll(ScrollDirection, people: Int?)
  case zoom(ZoomChange)
  case brush(Treatment)
  case panes(Panes)
  /// What is `nil` stays as it is.
  case chart(curves: [Metric]?, isLogarithmic: Bool?)
  /// With no areas, no one is dimmed.
  case highlight([Area])
  case settingsPanel, lessonPicker

  /// What the run must record for it, if it chooses the curves.
  package var watchedCounts: [Metric]? {
    if case .chart(let curves?, _) = self { curves.filter(\.isArea) } else { nil }
  }

  /// Whether it has an effect in a file.
  package var isPartOfAScenario: Bool {
    switch self {
    case .panes, .chart, .highlight: true
    case .scroll, .zoom, .brush, .settingsPanel, .lessonPicker: false
    }
  }
}

/// What the window is given to.
package enum Panes: String, CaseIterable, Sendable {
  case both, map, chart, compare, tree, model
}

/// The way that `scroll` moves the view.
package enum ScrollDirection: String, CaseIterable, Sendable {
  case up, down, left, right
}

package enum ZoomChange: String, CaseIterable, Sendable {
  case closer = "in"
  case further = "out"
  case fit
}

/// What `chart` has chosen so far, which an exported chart follows.
package struct ChartChoice: Equatable, Sendable {
  /// `nil` until some are chosen.
  package private(set) var curves: [Metric]? = nil
  package private(set) var isLogarithmic: Bool = false

  package init() {}

  package mutating func follow(_ command: ViewCommand) {
    guard case .chart(let new, let scale) = command else { return }
    curves = new ?? curves
    isLogarithmic = scale ?? isLogarithmic
  }

  /// For another world, in which those areas may mean nothing.
  package mutating func forgetAreas() {
    if curves?.contains(where: \.isArea) == true { curves = nil }
  }
}
