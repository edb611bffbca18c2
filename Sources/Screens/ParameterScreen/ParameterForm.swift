import Commands
import Widgets

/// Everything that the parameter screen shows.
package struct ParameterForm: Equatable, Sendable {
  package struct Row: Equatable, Sendable {
    package let field: Field
    package let value: String
    /// Whether the value was chosen, and is not just a placeholder.
    package let isFilled: Bool
    /// What the value means.
    package let hint: String
    /// What may be typed.
    package let range: String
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

package enum ParameterButton: CaseIterable, Sendable {
  case start, lessons, random, help
}

/// A part of the form that can have the keyboard.
package enum ParameterControl: Equatable, Sendable {
  case field(Field)
  case button(ParameterButton)

  private static let tabOrder: [ParameterControl] =
    Field.allCases.map { .field($0) } + ParameterButton.allCases.map { .button($0) }

  var next: ParameterControl { advanced(by: 1) }
  var previous: ParameterControl { advanced(by: Self.tabOrder.count - 1) }

  var button: ParameterButton? { if case .button(let button) = self { button } else { nil } }

  private func advanced(by places: Int) -> ParameterControl {
    let position = Self.tabOrder.firstIndex(of: self) ?? 0
    return Self.tabOrder[(position + places) % Self.tabOrder.count]
  }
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
