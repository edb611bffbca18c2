import Scenarios

/// A list to choose from or adjust, with some buttons. It knows nothing of how it is drawn.
package struct Menu: Equatable, Sendable {
  package struct Row: Equatable, Sendable {
    package var name: String
    package var value: String
    /// Shown while the row is selected.
    package var meaning: String
    package var isChanged: Bool
    /// Where the value lies in its range, from 0 to 1.
    package var position: Double

    package init(
      name: String, value: String, meaning: String, isChanged: Bool = false, position: Double = 0
    ) {
      self.position = position
      self.name = name
      self.value = value
      self.meaning = meaning
      self.isChanged = isChanged
    }
  }

  /// What the user did to it.
  package enum Input: Equatable, Sendable {
    case up, down, less, more, tab, shiftTab, enter, escape
    /// A click on a row, or with `up` on its − or +.
    case row(Int, up: Bool?)
    /// A move to another page.
    case select(Int)
    case button(Int)
  }

  /// What that comes to.
  package enum Action: Equatable, Sendable {
    case adjust(up: Bool)
    case press(Int)
    case close
  }

  package let title: String
  package var rows: [Row]
  /// The last of them closes it.
  package let buttons: [String]
  /// Whether rows have − and +. If not, a click on one presses the first button.
  package let isAdjustable: Bool
  package private(set) var selected: Int = 0
  package private(set) var focusedButton: Int = 0

  package init(_ title: String, rows: [Row], buttons: [String], isAdjustable: Bool) {
    self.title = title
    self.rows = rows
    self.isAdjustable = isAdjustable
    self.buttons = buttons + ["Close"]
  }

  package var selectedRow: Row { rows[selected] }

  /// Any action is about the row that is selected afterwards.
  package mutating func take(_ input: Input) -> Action? {
    switch input {
    case .up: selected = max(0, selected - 1)
    case .down: selected = min(rows.count - 1, selected + 1)
    case .less, .more: return isAdjustable ? .adjust(up: input == .more) : nil
    case .tab: focusedButton = (focusedButton + 1) % buttons.count
    case .shiftTab: focusedButton = (focusedButton + buttons.count - 1) % buttons.count
    case .enter: return take(.button(focusedButton))
    case .escape: return .close
    case .row(let index, let up):
      selected = index.clamped(to: 0...rows.count - 1)
      return isAdjustable ? up.map(Action.adjust) : .press(0)
    case .select(let index): selected = index.clamped(to: 0...rows.count - 1)
    case .button(let index): return index == buttons.count - 1 ? .close : .press(index)
    }
    return nil
  }

  package static var lessons: Menu {
    let rows: [Row] = Lesson.units.enumerated().flatMap { (index, unit) -> [Row] in
      unit.lessons.map { lesson in
        let exercise = "Exercise: \(lesson.exercise.question) Type: \(lesson.exerciseCommand)"
        let meaning = "Part \(index + 1), \(unit.title). \(exercise)"
        return Row(name: lesson.name, value: lesson.title, meaning: meaning)
      }
    }
    return Menu("Lessons", rows: rows, buttons: ["Open"], isAdjustable: false)
  }
}
