import Commands
import Terminal
import Widgets

/// The part of the manual that is in sight, and where each part of its screen goes.
struct HelpPager {
  /// Longer lines are hard to read.
  private static let widest: Int = 132

  let buttons: ButtonRow<HelpChoice>
  let footer: Rect
  let theme: Theme
  private let panel: Rect
  private let text: Rect
  private let page: HelpPage
  private var top: Int = 0

  /// - Parameter earlier: A pager for another size or theme, whose place this one keeps.
  init(_ sections: [ManualSection], size: Size, theme: Theme, keeping earlier: HelpPager? = nil) {
    let width = min(Self.widest, size.width)
    panel = Rect(x: (size.width - width) / 2, y: 0, width: width, height: size.height - 1)
    text = Rect(x: panel.x + 2, y: 1, width: max(8, width - 4), height: max(1, panel.height - 2))
    buttons = ButtonRow(
      [Button("Back", .close)], at: Point(x: panel.x + 1, y: panel.maxY), width: width, padding: 1)
    footer = Rect(x: panel.x + 11, y: panel.maxY, width: width - 11, height: 1)
    self.theme = theme
    page = HelpPage(sections, width: text.width, theme: theme)
    if let earlier { scroll(by: earlier.top * lineCount / max(1, earlier.lineCount)) }
  }

  var lineCount: Int { page.lines.count }

  /// One line stays in sight, to read on from.
  var pageLength: Int { max(1, text.height - 1) }

  private var lastTop: Int { max(0, lineCount - text.height) }

  mutating func scroll(by lines: Int) {
    top = min(max(0, top + lines), lastTop)
  }

  func draw(on canvas: inout Canvas) {
    let visible = page.lines[top...].prefix(text.height)
    var title = StyledText("Help", theme.accent)
    if top > 0 { title += StyledText(" · " + page.titles[top], theme.dim) }
    let progress = StyledText(visible.endIndex.percent(of: lineCount), theme.dim)
    theme.drawPanel(panel, title: title, note: progress, on: &canvas)
    canvas.write(visible, in: text)
    buttons.draw(on: &canvas, theme: theme)
    guard lastTop > 0 else { return }
    let length = max(1, visible.count * visible.count / lineCount)
    let thumb = Rect(
      x: panel.maxX - 1, y: text.y + (visible.count - length) * top / lastTop,
      width: 1, height: length)
    canvas.fill(thumb, with: theme.symbol("┃", ascii: "#"), style: theme.accent)
  }
}
