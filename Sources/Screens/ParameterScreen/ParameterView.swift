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

/// Everything that the parameter screen shows.
package struct ParameterForm: Equatable, Sendable {
  package struct Row: Equatable, Sendable {
    package let field: Field
    package let value: String
    /// Whether the value was chosen, and is not just a placeholder.
    package let isFilled: Bool
    /// What the value means.
    package let hint: String
    package let problem: String?
  }

  package let rows: [Row]
  /// Where typing goes. It stays put while a button has the keyboard.
  package let field: Field
  package let focus: ParameterControl
  /// The what-if settings that differ from their defaults.
  package let settings: [String]
  /// The list of lessons, while it is open.
  package let lessons: Menu?

  package var currentRow: Row? { rows.first { $0.field == field } }
}

/// The words that work in any field. Some have a button too.
package enum FormWord: String, Sendable {
  case start, lessons, random, back, help, quit

  init?(typed text: String) {
    let text = text.cleaned
    switch text {
    case "examples": self = .lessons
    case "exit": self = .quit
    case _ where ["help", "?"].contains(text.prefix { $0 != " " }): self = .help
    default: self.init(rawValue: text)
    }
  }
}

/// A part of the form that can have the keyboard.
package enum ParameterControl: Equatable, Sendable {
  case field(Field)
  case button(FormWord)

  private static let tabOrder: [ParameterControl] =
    Field.allCases.map { .field($0) }
    + [FormWord.start, .lessons, .random, .help].map { .button($0) }

  var next: ParameterControl { Self.tabOrder.following(self) }
  var previous: ParameterControl { Array(Self.tabOrder.reversed()).following(self) }

  var button: FormWord? { if case .button(let button) = self { button } else { nil } }
}

/// Something that happened, for the view to mention.
package enum ParameterNotice: Equatable, Sendable {
  case accepted(Field, value: String)
  case refused(Field, reason: String)
  /// `random` chose these values, which are given as a phrase.
  case proposed(String)
  case remark(String)
  /// Words for the list of lessons.
  case listing([String])
}
