import Scripting
import Terminal

/// An editor without readline, whose state is global and so cannot serve parallel tests.
@MainActor
final class SimpleEditor: LineEditing {
  var text = ""
  var isSearching = false
  var completer: Completer?
  var suggestions: [String] = []
  var usesHistory = false
  var history: [String] = []

  func feed(_ key: Key) -> EditingOutcome {
    switch key.name {
    case .character(let character): text.append(character)
    case .control("d") where text.isEmpty: return .endOfInput
    case .enter:
      defer { clear() }
      return .accepted(text)
    default: break
    }
    return .editing
  }

  func setText(_ text: String) { self.text = text }
  func clear() { text = "" }
  func remember(_ lines: [String]) { history += lines }

  func insert(_ text: String) {
    self.text += text
    suggestions = []
  }

  func draw(prompt: String, in area: Rect, style: Style, on canvas: inout Canvas) {
    canvas.write(prompt: prompt, beforeCursor: text, in: area, style: style)
  }
}
