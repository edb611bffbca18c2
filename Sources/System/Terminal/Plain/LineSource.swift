/// What a `LineSource` delivers.
package enum Line: Equatable, Sendable {
  /// The longest line that is delivered, in bytes.
  package static let lengthLimit: Int = 65_536

  /// A line without its newline. It loses no byte that is not UTF-8, since it may name a file.
  case text(String)

  /// A line over `lengthLimit`, which was skipped.
  case tooLong

  case end
}

/// Hands out input a line at a time, without blocking the main queue.
@MainActor
package protocol LineSource: AnyObject {
  /// Asks for one line. Neither closure runs before this call has returned.
  ///
  /// - Parameters:
  ///   - idle: Called first, and only if no whole line is ready. The end of input counts as ready.
  ///   - deliver: Called exactly once.
  func next(idle: @escaping @MainActor () -> Void, deliver: @escaping @MainActor (Line) -> Void)
}

/// Where plain mode writes.
@MainActor
package protocol TextOutput: AnyObject {
  func print(_ line: String)
  func printError(_ line: String)

  /// Writes text without ending the line.
  func prompt(_ text: String)
}
