import Commands
import Widgets

/// The parameter screen, as its presenter sees it. A view is passive: it draws what it is given.
@MainActor
package protocol ParameterView: AnyObject {
  var delegate: (any ParameterViewDelegate)? { get set }

  /// Takes over the screen and the input: at first, and again after help.
  func appear()

  func show(_ form: ParameterForm)
  func show(_ notice: ParameterNotice)

  /// Everything entered has been dealt with: wait for input at the form's focus.
  ///
  /// - Parameter draft: The text that the field starts with.
  func ask(draft: String)
}

@MainActor
package protocol ParameterViewDelegate: AnyObject {
  func handle(_ input: ParameterInput)
}

/// What the user did.
package enum ParameterInput: Sendable {
  /// Lines that arrived together: one typed, or several pasted.
  case entered([String])
  /// The text in the current field is now this.
  case edited(String)
  case movedFocus(to: ParameterControl)
  case pressed(FormWord)
  /// A field's − or + was clicked.
  case nudged(Field, up: Bool)
  case usedMenu(Menu.Input)
  /// A line or a paste was dropped for its length.
  case sentTooMuch
  /// Ctrl-C.
  case interrupted
  case ended
}
