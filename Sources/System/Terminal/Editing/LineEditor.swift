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
    let unfinished: String = text
    for line in lines.suffix(LineHistory.capacity) where line.utf8.count <= Self.lengthLimit {
      history.record(Self.harmless(line))
    }
    setText(unfinished)
  }

  package func clear() {
    ReadlineCompletion.suggestions = []
    Readline.startLine(history: usesHistory ? history.lines : [])
  }

  package func draw(
    prompt: String, in canvas: inout Canvas, at origin: Point, width: Int, style: Style = .plain
  ) {
    let line: [UInt8] = Readline.line
    PromptLine(
      prompt: Readline.temporaryPrompt ?? prompt,
      beforeCursor: String(decoding: line.prefix(Readline.cursor), as: UTF8.self),
      afterCursor: String(decoding: line.dropFirst(Readline.cursor), as: UTF8.self)
    ).draw(in: &canvas, at: origin, width: width, style: style)
  }

  /// Without the control characters, which readline would take for keys.
  private static func harmless(_ text: String) -> String {
    let scalars: [Unicode.Scalar] = text.unicodeScalars.prefix(lengthLimit).compactMap {
      !$0.isControl ? $0 : $0.properties.isWhitespace ? " " : nil
    }
    return String(String.UnicodeScalarView(scalars))
  }
}

/// A prompt and the text being edited, scrolled sideways so that the cursor stays in sight.
package struct PromptLine {
  private let prompt: String
  private let beforeCursor: String
  private let afterCursor: String

  package init(prompt: String, beforeCursor: String, afterCursor: String = "") {
    self.prompt = prompt
    self.beforeCursor = beforeCursor
    self.afterCursor = afterCursor
  }

  package func draw(in canvas: inout Canvas, at origin: Point, width: Int, style: Style) {
    let width: Int = min(width, canvas.size.width - origin.x)
    guard width > 0 else { return }

    // A long search prompt must leave some room for the line.
    let promptWidth: Int = canvas.write(prompt, at: origin, maxWidth: width - max(1, width / 4))
    let start = Point(x: origin.x + promptWidth, y: origin.y)
    let room: Int = width - promptWidth

    let head: String = visibleHead(room: room)
    let text: String = head + afterCursor
    if TextWidth.of(text) > room {
      let used: Int = canvas.write(text, at: start, style: style, maxWidth: room - 1)
      canvas.put("…", at: Point(x: start.x + used, y: start.y), style: style)
    } else {
      canvas.write(text, at: start, style: style)
    }
    canvas.cursor = Point(x: start.x + TextWidth.of(head), y: start.y)
  }

  /// As much of the text before the cursor as fits, with an ellipsis for the rest.
  private func visibleHead(room: Int) -> String {
    let limit: Int = room - 1 - min(TextWidth.of(afterCursor), room / 4)
    var width: Int = TextWidth.of(beforeCursor)
    guard width > limit else { return beforeCursor }
    guard limit > 0 else { return "" }

    var scalars: Substring.UnicodeScalarView = beforeCursor[...].unicodeScalars
    while width >= limit, let first = scalars.popFirst() { width -= TextWidth.of(first) }
    return "…" + String(scalars)
  }
}
