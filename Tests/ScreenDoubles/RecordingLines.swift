import Terminal

/// Both ends of plain mode, for tests.
@MainActor
package final class RecordingLines: LineSource, TextOutput {
  package private(set) var printed: [String] = []
  package private(set) var errors: [String] = []
  package private(set) var prompts: [String] = []
  private var readers: [@MainActor (Line) -> Void] = []

  package init() {}

  package var waitingReaders: Int { readers.count }

  /// Lines that nobody asks for are dropped.
  package func send(_ lines: Line...) {
    for line in lines where !readers.isEmpty { readers.removeFirst()(line) }
  }

  package func send(_ lines: String...) {
    for line in lines { send(.text(line)) }
  }

  package func next(
    idle: @escaping @MainActor () -> Void, deliver: @escaping @MainActor (Line) -> Void
  ) {
    readers.append(deliver)
  }

  package func print(_ line: String) { printed.append(line) }
  package func printError(_ line: String) { errors.append(line) }
  package func prompt(_ text: String) { prompts.append(text) }
}
