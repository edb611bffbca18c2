/// Where a sweep, a report or a fit speaks. It calls these only on the thread that runs it.
package struct SweepOutput: Sendable {
  package let width: Int
  package let isASCII: Bool
  package let print: @Sendable (String) -> Void
  package let warn: @Sendable (String) -> Void
  package let showProgress: @Sendable (String) -> Void
  /// Takes whole lines of a document for standard output: JSON, or a file named `-`. While there is
  /// one, `print` must go elsewhere.
  package let emit: @Sendable (String) -> Void

  /// - Parameter showProgress: Replaces the line last given to it. Empty text clears it.
  package init(
    width: Int = 80, isASCII: Bool = false, print: @escaping @Sendable (String) -> Void,
    warn: @escaping @Sendable (String) -> Void = { _ in },
    showProgress: @escaping @Sendable (String) -> Void = { _ in },
    emit: @escaping @Sendable (String) -> Void = { _ in }
  ) {
    self.emit = emit
    self.width = width
    self.isASCII = isASCII
    self.print = print
    self.warn = warn
    self.showProgress = showProgress
  }
}
