import Commands
import Terminal
import Widgets

/// The parameter screen as a form, worked by keyboard and mouse.
@MainActor
package final class FullScreenParameterView: ParameterView {
  package weak var delegate: (any ParameterViewDelegate)?

  private let display: any Display
  private let editor: any LineEditing
  private var form: ParameterForm?
  private var remark: String?
  /// Whether the field's text was refused, so that typing replaces it.
  private var isSelected: Bool = false

  package init(display: any Display, editor: any LineEditing) {
    self.display = display
    self.editor = editor
  }

  package func appear() {
    // The editor is shared with the command prompt, whose history and words do not belong here.
    editor.usesHistory = false
    editor.completer = nil
    display.show(self)
  }

  package func show(_ form: ParameterForm) {
    self.form = form
    display.setNeedsDisplay()
  }

  package func show(_ notice: ParameterNotice) {
    switch notice {
    case .proposed: remark = "Type start, or random for others."
    case .remark(let text): remark = text
    case .accepted, .refused, .listing: break
    }
  }

  package func ask(draft: String) {
    editor.setText(draft)
    isSelected = form?.currentRow?.problem != nil
  }
}

extension FullScreenParameterView: Scene {
  package func draw(on canvas: inout Canvas) {
    guard let page else { return SmallWindowNotice.draw(on: &canvas, theme: theme, editor: editor) }
    page.draw(on: &canvas, editor: editor, isSelected: isSelected, remark: remark)
  }

  package func handle(_ event: InputEvent) {
    guard let form else { return }
    if let sheet = page?.lessons, event != .interrupt { return handle(event, on: sheet) }
    switch event {
    case .interrupt:
      delegate?.handle(.interrupted)
    case .key(let key):
      remark = nil
      if !navigate(by: key, from: form.focus) { type(key, in: form) }
    case .mouse(let mouse) where mouse.action == .press && mouse.button == .left:
      click(at: mouse.point)
    case .paste(let text):
      paste(text, in: form)
    case .pasteOverflow:
      delegate?.handle(.sentTooMuch)
    case .mouse, .reply:
      break
    }
  }

  package func resized(to size: Size) {}

  private var theme: Theme { Theme(profile: display.profile) }

  /// `nil` while the window is too small.
  private var page: FormPage? {
    guard let form, !SmallWindowNotice.isNeeded(for: display.size) else { return nil }
    return FormPage(form, in: display.size, theme: theme)
  }

  /// Typing closes the list and goes to the field.
  private func handle(_ event: InputEvent, on sheet: MenuSheet) {
    if case .mouse(let mouse) = event {
      if let input = sheet.input(for: mouse) { delegate?.handle(.usedMenu(input)) }
    } else if case .key(let key) = event, let input = MenuSheet.input(for: key.name) {
      delegate?.handle(.usedMenu(input))
    } else if case .reply = event {
      return
    } else {
      delegate?.handle(.usedMenu(.escape))
      handle(event)
    }
  }

  /// Returns whether the key was one that moves the focus or presses a button.
  private func navigate(by key: Key, from focus: ParameterControl) -> Bool {
    switch (key.name, focus.button) {
    case (.tab, _), (.arrow(.down, _), _), (.arrow(.right, _), .some):
      delegate?.handle(.movedFocus(to: focus.next))
    case (.shiftTab, _), (.arrow(.up, _), _), (.arrow(.left, _), .some):
      delegate?.handle(.movedFocus(to: focus.previous))
    case (.enter, let button?), (.character(" "), let button?):
      delegate?.handle(.pressed(button))
    default:
      return false
    }
    return true
  }

  private func type(_ key: Key, in form: ParameterForm) {
    if case .character = key.name { beginTyping(in: form) }
    isSelected = false
    switch editor.feed(key) {
    case .editing: delegate?.handle(.edited(editor.text))
    case .accepted(let line): delegate?.handle(.entered([line]))
    case .endOfInput: delegate?.handle(.ended)
    }
  }

  /// Each whole line is entered. What follows the last line break waits in the editor for Enter,
  /// on whichever screen is showing by then.
  private func paste(_ text: String, in form: ParameterForm) {
    remark = nil
    beginTyping(in: form)
    var lines = text.split(separator: "\n", omittingEmptySubsequences: false).map(String.init)
    let unfinished = lines.removeLast()
    guard unfinished.utf8.count <= LineEditor.lengthLimit else {
      delegate?.handle(.sentTooMuch)
      return
    }
    if !lines.isEmpty {
      lines[0] = editor.text + lines[0]
      editor.clear()
      delegate?.handle(.entered(lines))
    }
    guard !isSelected else { return }
    editor.insert(unfinished)
    delegate?.handle(.edited(editor.text))
  }

  /// Text replaces a selection, and goes to the last field if a button has the keyboard.
  private func beginTyping(in form: ParameterForm) {
    if form.focus.button != nil { delegate?.handle(.movedFocus(to: .field(form.field))) }
    if isSelected { editor.clear() }
    isSelected = false
  }

  private func click(at point: Point) {
    guard let input = page?.input(at: point) else { return }
    switch input {
    case .nudged: break
    default: remark = nil
    }
    delegate?.handle(input)
  }
}
