import Exports
import Terminal

/// A `Menu` in a frame. One value both draws and answers clicks, so the two cannot disagree.
package struct MenuSheet {
  /// A −, a track with a knob on it, and a +.
  private var gaugeWidth: Int { (list.width - nameWidth - 9).clamped(to: 6...10) }
  private var nameWidth: Int { menu.rows.map(\.name.count).max() ?? 0 }

  package let frame: Rect
  private let menu: Menu
  private let list: Rect
  private let meaning: Rect
  private let buttons: ButtonRow<Int>
  /// The rows in sight. They move a page at a time, so that a click moves nothing.
  private let shown: Range<Int>
  private let pageNote: String

  package init(_ menu: Menu, in frame: Rect) {
    self.menu = menu
    self.frame = frame
    var rest = frame.inside.inset(by: 1)
    func row(in foot: Rect) -> ButtonRow<Int> {
      ButtonRow(
        menu.buttons.enumerated().map { Button($1, $0) }, at: foot.origin, width: foot.width,
        padding: foot.width >= menu.buttons.reduce(0) { $0 + $1.count + 4 } ? 1 : 0)
    }
    buttons = row(in: rest.cutBottom(row(in: rest).height))
    let longest = menu.rows.map { $0.meaning.wrapped(to: rest.width).count }.max() ?? 0
    meaning = rest.cutBottom(min(longest, rest.height / 3))
    if !menu.isAdjustable, rest.height > 10 { _ = rest.cutBottom(1) }
    list = rest
    let pages = (menu.rows.count + max(1, list.height) - 1) / max(1, list.height)
    let pageLength = menu.isAdjustable ? (menu.rows.count + pages - 1) / pages : max(1, list.height)
    let first = menu.selected / pageLength * pageLength
    shown = first..<min(menu.rows.count, first + pageLength)
    pageNote = "page \(first / pageLength + 1) of \(pages) ›"
  }

  package static func input(for key: Key.Name) -> Menu.Input? {
    switch key {
    case .arrow(.up, _): .up
    case .arrow(.down, _): .down
    case .arrow(.left, _), .character("-"): .less
    case .arrow(.right, _), .character("+"), .character("="): .more
    case .tab: .tab
    case .shiftTab: .shiftTab
    case .enter: .enter
    case .escape: .escape
    default: nil
    }
  }

  package func input(for mouse: MouseEvent) -> Menu.Input? {
    if case .wheel(let direction) = mouse.action { return direction == .up ? .up : .down }
    guard mouse.action == .press, mouse.button == .left else { return nil }
    let point = mouse.point
    if let button = buttons.action(at: point) { return .button(button) }
    if hasPages, point.y == frame.y, point.x > frame.x + frame.width / 2 {
      return .select(shown.upperBound % menu.rows.count)
    }
    let index = shown.lowerBound + point.y - list.y
    guard list.contains(point), shown.contains(index) else { return nil }
    let isOnGauge = menu.isAdjustable && point.x >= list.maxX - gaugeWidth
    return .row(index, up: isOnGauge ? point.x > knob(of: menu.rows[index]) : nil)
  }

  package func draw(on canvas: inout Canvas, theme: Theme) {
    canvas.fill(frame)
    let note = hasPages ? StyledText(pageNote, theme.accent) : StyledText("Esc closes", theme.dim)
    theme.drawPanel(frame, title: StyledText(menu.title, theme.accent), note: note, on: &canvas)
    for (y, index) in zip(list.y..., shown) {
      let (row, isSelected) = (menu.rows[index], index == menu.selected)
      var line = list.row(y)
      if isSelected { canvas.put("›", at: Point(x: list.x - 1, y: y), style: theme.accent) }
      if menu.isAdjustable {
        drawGauge(of: row, in: line.cutRight(gaugeWidth), on: &canvas, theme: theme)
        _ = line.cutRight(1)
      }
      let value = StyledText(
        row.value, row.isChanged ? theme.warning : menu.isAdjustable ? .plain : theme.dim)
      // A value that is cut can be misread, so the name gives way.
      let name =
        menu.isAdjustable ? row.name.shortened(to: max(4, line.width - value.width - 1)) : row.name
      let gap =
        menu.isAdjustable ? line.width - name.count - value.width : nameWidth + 2 - name.count
      (StyledText(name, isSelected ? theme.selection : theme.strong)
        + StyledText(spaces: max(1, gap)) + value)
        .draw(on: &canvas, at: line.origin, maxWidth: line.width)
    }
    canvas.write(menu.selectedRow.meaning, wrappedIn: meaning, style: theme.dim)
    buttons.draw(on: &canvas, theme: theme, focus: menu.focusedButton)
  }

  private var hasPages: Bool { shown.count < menu.rows.count }

  private func knob(of row: Menu.Row) -> Int {
    list.maxX - gaugeWidth + 1 + Int((row.position * Double(gaugeWidth - 3)).rounded())
  }

  private func drawGauge(of row: Menu.Row, in frame: Rect, on canvas: inout Canvas, theme: Theme) {
    let (knob, line) = (knob(of: row), Style(foreground: theme.accent.foreground))
    canvas.fill(frame, with: "─", style: theme.faint)
    canvas.fill(
      Rect(x: frame.x, y: frame.y, width: knob - frame.x, height: 1), with: "━", style: line)
    canvas.put("●", at: Point(x: knob, y: frame.y), style: row.isChanged ? theme.warning : line)
    canvas.put("−", at: frame.origin, style: theme.button)
    canvas.put("+", at: Point(x: frame.maxX - 1, y: frame.y), style: theme.button)
  }
}
