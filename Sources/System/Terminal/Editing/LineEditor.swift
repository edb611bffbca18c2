/// A line editor that runs on GNU readline, with the user's inputrc and a saved history.
///
/// Readline's state is global, so make one editor and share it; a new one takes over from the
/// last. In a locale without UTF-8 it sets `LC_ALL`, so read the environment before making one.
@MainActor
package final class LineEditor: LineEditing {
  /// The longest line, in bytes. Input beyond it is dropped.
  package nonisolated static let lengthLimit: Int = 4_096

  private var history: LineHistory

  /// - Parameter historyPath: The file that keeps the history, or `nil` to keep it in memory.
  package init(historyPath: String?) {
    history = LineHistory(path: historyPath)
    Readline.setUp()
    completer = nil
    clear()
  }

  package var text: String { String(decoding: Readline.line, as: UTF8.self) }
  package var isSearching: Bool { Readline.isSearching }
  package var suggestions: [String] { ReadlineCompletion.suggestions }

  package var completer: Completer? {
    get { ReadlineCompletion.completer }
    set { ReadlineCompletion.completer = newValue }
  }

  /// Changing this keeps the text.
  package var usesHistory: Bool = true {
    didSet {
      if usesHistory != oldValue { setText(text) }
    }
  }

  package func feed(_ key: Key) -> EditingOutcome {
    ReadlineCompletion.suggestions = []
    // Readline itself ignores the second of two Ctrl-Ds in a row.
    if key.name == .control("d"), isEmpty, !isSearching { return .endOfInput }

    let outcome = Readline.press(key)
    if usesHistory, case .accepted(let line) = outcome { history.record(line) }
    if outcome == .editing { Readline.limitLine(to: Self.lengthLimit) } else { clear() }
    return outcome
  }

  package func setText(_ text: String) {
    clear()
    insert(text)
  }

  package func insert(_ text: String) {
    ReadlineCompletion.suggestions = []
    Readline.insert(Self.harmless(text))
    Readline.limitLine(to: Self.lengthLimit)
  }

  package func remember(_ lines: [String]) {
    let unfinished = text
    for line in lines.suffix(LineHistory.capacity) where line.utf8.count <= Self.lengthLimit {
      history.record(Self.harmless(line))
    }
    setText(unfinished)
  }

  package func clear() {
    ReadlineCompletion.suggestions = []
    Readline.startLine(history: usesHistory ? history.lines : [])
  }

  package func draw(prompt: String, in area: Rect, style: Style, on canvas: inout Canvas) {
    let line = Readline.line
    canvas.write(
      prompt: Readline.temporaryPrompt ?? prompt,
      beforeCursor: String(decoding: line.prefix(Readline.cursor), as: UTF8.self),
      afterCursor: String(decoding: line.dropFirst(Readline.cursor), as: UTF8.self), in: area,
      style: style)
  }

  /// Without the control characters, which readline would take for keys.
  private static func harmless(_ text: String) -> String {
    let scalars: [Unicode.Scalar] = text.unicodeScalars.prefix(lengthLimit).compactMap {
      !$0.isControl ? $0 : $0.properties.isWhitespace ? " " : nil
    }
    return String(String.UnicodeScalarView(scalars))
  }
}

extension Canvas {
  /// A prompt and the text being edited, scrolled sideways so that the cursor stays in sight.
  package mutating func write(
    prompt: String, beforeCursor: String, afterCursor: String = "", in area: Rect, style: Style
  ) {
    let width = min(area.width, size.width - area.x)
    guard width > 0 else { return }

    // A long search prompt must leave some room for the line.
    let promptWidth = write(prompt, at: area.origin, maxWidth: width - max(1, width / 4))
    let start = Point(x: area.x + promptWidth, y: area.y)
    let room = width - promptWidth
    let head = beforeCursor.end(within: room - 1 - min(TextWidth.of(afterCursor), room / 4))
    let isCut = TextWidth.of(head + afterCursor) > room
    let used = write(head + afterCursor, at: start, style: style, maxWidth: isCut ? room - 1 : room)
    if isCut { put("…", at: Point(x: start.x + used, y: start.y), style: style) }
    cursor = Point(x: start.x + TextWidth.of(head), y: start.y)
  }
}

extension String {
  /// As much of its end as fits so many columns, with an ellipsis for the rest.
  fileprivate func end(within limit: Int) -> String {
    var width = TextWidth.of(self)
    guard width > limit else { return self }
    guard limit > 0 else { return "" }

    var scalars = self[...].unicodeScalars
    while width >= limit, let first = scalars.popFirst() { width -= TextWidth.of(first) }
    return "…" + String(scalars)
  }
}
