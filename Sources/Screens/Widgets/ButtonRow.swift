import Terminal

/// Buttons side by side, which go on to further rows when one is too narrow.
///
/// One value both draws and answers clicks, so the two cannot disagree.
package struct ButtonRow<Action: Equatable> {
  private var placed: [(button: Button<Action>, frame: Rect)] = []

  /// - Parameters:
  ///   - padding: The spaces on each side of a label, besides the one that every button has.
  ///   - spacing: The columns between neighbours.
  package init(
    _ buttons: [Button<Action>], at origin: Point, width: Int, padding: Int = 0, spacing: Int = 1
  ) {
    let widths = buttons.map { TextWidth.of($0.label) + 2 + 2 * padding }
    let spare = width - widths.reduce(0, +) - spacing * (buttons.count - 1)
    let groupGap = min(2, max(0, spare) / max(1, buttons.count(where: \.startsGroup)))
    var next = origin
    for (button, buttonWidth) in zip(buttons, widths) {
      if !placed.isEmpty {
        if button.startsGroup { next.x += groupGap }
        if next.x + buttonWidth > origin.x + width { next = Point(x: origin.x, y: next.y + 1) }
      }
      placed.append((button, Rect(x: next.x, y: next.y, width: buttonWidth, height: 1)))
      next.x += buttonWidth + spacing
    }
  }

  package var height: Int {
    guard let first = placed.first, let last = placed.last else { return 0 }
    return last.frame.maxY - first.frame.y
  }

  package func action(at point: Point) -> Action? {
    placed.first { $0.frame.contains(point) }?.button.action
  }

  /// - Parameter focus: The button that has the keyboard, if any has.
  package func draw(on canvas: inout Canvas, theme: Theme, focus: Action? = nil) {
    draw(on: &canvas, theme: theme, selected: focus) { $0.isMain ? theme.mainButton : theme.button }
  }

  /// As words on a background, which leave the eye to other things until they are pointed at.
  package func drawQuietly(
    on canvas: inout Canvas, theme: Theme, background: CellColour, pointed: Action?
  ) {
    draw(on: &canvas, theme: theme, selected: pointed) { button in
      var style = button.isMain ? theme.success : button.isUseful ? theme.dim : theme.faint
      style.background = background
      return style
    }
  }

  /// Where there are too few colours for a background, brackets mark a button.
  private func draw(
    on canvas: inout Canvas, theme: Theme, selected: Action?, atRest: (Button<Action>) -> Style
  ) {
    for (button, frame) in placed {
      let style = button.action == selected ? theme.selection : atRest(button)
      canvas.fill(frame, style: style)
      canvas.write([StyledText(button.label, style)], centredIn: frame)
      guard !theme.hasShades else { continue }
      canvas.put("[", at: frame.origin, style: style)
      canvas.put("]", at: Point(x: frame.maxX - 1, y: frame.y), style: style)
    }
  }
}

/// A labelled control that stands for `action`.
package struct Button<Action: Equatable> {
  package var label: String
  package var action: Action
  /// Whether it is the one that most people want.
  package var isMain: Bool
  /// Whether it starts a new group, and so stands further from the last button if there is room.
  package var startsGroup: Bool

  /// One that would do nothing useful now is drawn faintly, and keeps its place.
  package var isUseful: Bool = true

  package init(_ label: String, _ action: Action, isMain: Bool = false, startsGroup: Bool = false) {
    self.label = label
    self.action = action
    self.isMain = isMain
    self.startsGroup = startsGroup
  }
}
