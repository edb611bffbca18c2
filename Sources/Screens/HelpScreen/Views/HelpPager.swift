import Commands
import Terminal
import Widgets

/// The part of the manual that is in sight.
struct HelpPager {
  let layout: HelpLayout
  let theme: Theme
  private let page: HelpPage
  private var top: Int = 0

  /// - Parameter earlier: A pager for another size or theme, whose place this one keeps.
  init(_ sections: [ManualSection], size: Size, theme: Theme, keeping earlier: HelpPager? = nil) {
    layout = HelpLayout(size: size)
    self.theme = theme
    page = HelpPage(sections, width: layout.text.width, theme: theme)
    if let earlier { scroll(by: earlier.top * lineCount / max(1, earlier.lineCount)) }
  }

  var lineCount: Int { page.lines.count }

  /// One line stays in sight, to read on from.
  var pageLength: Int { max(1, layout.text.height - 1) }

  private var lastTop: Int { max(0, lineCount - layout.text.height) }

  mutating func scroll(by lines: Int) {
    top = min(max(0, top + lines), lastTop)
  }

  func draw(on canvas: inout Canvas) {
    let visible = page.lines[top...].prefix(layout.text.height)
    var title = StyledText("Help", theme.accent)
    if top > 0 { title += StyledText(" · " + page.titles[top], theme.dim) }
    let progress = StyledText(visible.endIndex.percent(of: lineCount), theme.dim)
    theme.drawPanel(layout.panel, title: title, note: progress, on: &canvas)
    canvas.write(visible, in: layout.text)
    guard lastTop > 0 else { return }
    let length = max(1, visible.count * visible.count / lineCount)
    let thumb = Rect(
      x: layout.panel.maxX - 1, y: layout.text.y + (visible.count - length) * top / lastTop,
      width: 1, height: length)
    canvas.fill(thumb, with: theme.symbol("┃", ascii: "#"), style: theme.accent)
  }
}

/// Where each part of the help screen goes.
struct HelpLayout {
  /// Longer lines are hard to read.
  private static let widest: Int = 132

  let panel: Rect
  let text: Rect
  let buttons: ButtonRow<HelpChoice>
  let footer: Rect

  init(size: Size) {
    let width = min(Self.widest, size.width)
    panel = Rect(x: (size.width - width) / 2, y: 0, width: width, height: size.height - 1)
    text = Rect(x: panel.x + 2, y: 1, width: max(8, width - 4), height: max(1, panel.height - 2))
    buttons = ButtonRow(
      [Button("Back", .close)], at: Point(x: panel.x + 1, y: panel.maxY), width: width, padding: 1)
    footer = Rect(x: panel.x + 11, y: panel.maxY, width: width - 11, height: 1)
  }
}
