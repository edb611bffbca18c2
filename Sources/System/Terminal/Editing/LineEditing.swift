/// What a key did to the line.
package enum EditingOutcome: Equatable, Sendable {
  case editing

  /// Enter was pressed. The editor is empty again.
  case accepted(String)

  /// Ctrl-D was pressed on an empty line.
  case endOfInput
}

/// A one-line text editor that is given keys and draws itself on a canvas.
@MainActor
package protocol LineEditing: AnyObject {
  /// Gives the words for Tab, or `nil` for file names. Those that start with `word` are offered,
  /// ignoring case.
  typealias Completer = @MainActor (_ lineBeforeWord: String, _ word: String) -> [String]?

  var text: String { get }

  /// Whether Ctrl-R's search has the keyboard.
  var isSearching: Bool { get }

  var completer: Completer? { get set }

  /// The matches of an ambiguous Tab, until the next key.
  var suggestions: [String] { get }

  /// Whether accepted lines are recorded, and earlier ones can be recalled.
  var usesHistory: Bool { get set }

  func feed(_ key: Key) -> EditingOutcome

  /// Replaces the line, with the cursor at its end.
  func setText(_ text: String)

  /// Inserts text at the cursor. Nothing in it acts as a key.
  func insert(_ text: String)

  /// Adds lines to the history that were entered without the editor, such as pasted ones.
  func remember(_ lines: [String])

  /// Abandons the line, and any search or half-typed key sequence.
  func clear()

  /// Draws the prompt and the line on the first row of `area`, and places the canvas's cursor.
  ///
  /// - Parameter style: The style of the line. The prompt is plain.
  func draw(prompt: String, in area: Rect, style: Style, on canvas: inout Canvas)
}

extension LineEditing {
  package var isEmpty: Bool { text.isEmpty }
}
