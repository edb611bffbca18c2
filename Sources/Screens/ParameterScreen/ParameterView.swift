import Commands
import Widgets

/// The parameter screen, as its presenter sees it. A view is passive: it draws what it is given.
@MainActor
package protocol ParameterView: AnyObject {
  var events: (any ParameterEvents)? { get set }

  /// Takes over the screen and the input: at first, and again after help.
  func appear()

  func show(_ form: ParameterForm)
  func show(_ notice: ParameterNotice)

  /// Everything entered has been dealt with: wait for input at the form's focus.
  ///
  /// - Parameter draft: The text that the field starts with.
  func ask(draft: String)
}

/// What a view reports.
@MainActor
package protocol ParameterEvents: AnyObject {
  /// Lines that arrived together: one typed, or several pasted.
  func didEnter(_ lines: [String])

  /// The text in the current field is now `draft`.
  func didEdit(_ draft: String)

  func didMoveFocus(to control: ParameterControl)
  func didPress(_ button: ParameterButton)
  /// A field's − or + was clicked.
  func didNudge(_ field: Field, up: Bool)
  func didUseMenu(_ input: Menu.Input)

  /// A line or a paste was dropped for its length.
  func didReceiveTooMuch()

  /// Ctrl-C.
  func didInterrupt()

  func didReachEndOfInput()
}
