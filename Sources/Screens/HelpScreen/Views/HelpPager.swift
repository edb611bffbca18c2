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

/// The manual, set in lines of one width: in two columns if there is room, else stacked.
struct HelpPage {
  private(set) var lines: [StyledText] = []
  /// The title of the section that each line belongs to.
  private(set) var titles: [String] = []

  private let width: Int
  private let theme: Theme

  init(_ sections: [ManualSection], width: Int, theme: Theme) {
    self.width = width
    self.theme = theme
    for section in sections {
      lines.append(StyledText())
      add(section)
      titles += repeatElement(section.title, count: lines.count - titles.count)
    }
  }

  /// Where meanings start.
  private var margin: Int { width >= 96 ? 31 : width >= 64 ? 22 : 2 }

  private mutating func add(_ section: ManualSection) {
    let rule = String(repeating: "─", count: max(0, width - section.title.count - 1))
    lines.append(StyledText(section.title, theme.accent) + StyledText(" " + rule, theme.faint))
    lines += section.paragraphs.flatMap { $0.wrapped(to: width) }.map { StyledText($0) }
    for entry in section.entries { add(entry) }
  }

  private mutating func add(_ entry: ManualSection.Entry) {
    let terms: [StyledText] =
      entry.terms.contains { $0.count > width }
      ? entry.terms.flatMap { $0.wrapped(to: width) }.map { StyledText($0, theme.strong) }
      : StyledText.flow(
        entry.terms.map { StyledText($0, theme.strong) }, separator: StyledText(" or ", theme.dim),
        width: width)
    var body = entry.meaning.wrapped(to: width - margin).map { StyledText($0) }
    if let example = entry.example {
      let green = Style(foreground: theme.success.foreground)
      let sample = example.wrapped(to: width - margin - 2).enumerated().map {
        StyledText($0 == 0 ? "> " : "  ", theme.dim) + StyledText($1, green)
      }
      body += StyledText.flow(
        [body.removeLast()] + sample.prefix(1), separator: StyledText("  "), width: width - margin)
      body += sample.dropFirst()
    }

    var lead = StyledText()
    if terms.count == 1, terms[0].width + 2 <= margin { lead = terms[0] } else { lines += terms }
    for line in body {
      lines.append(lead + StyledText(spaces: margin - lead.width) + line)
      lead = StyledText()
    }
  }
}
