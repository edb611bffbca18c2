import Commands
import Epidemic
import Simulation
import Terminal
import Widgets

/// Sets messages as lines, in which a suggested command can be clicked.
struct MessageWriter {
  private static let mostPagedResults: Int = 3

  let theme: Theme
  let width: Int

  /// What was just said comes first, and an error before all else.
  func lines(of messages: Messages, room: Int) -> [StyledText] {
    let replies = messages.replies.filter { $0.kind.label != nil }
    let rest = messages.replies.filter {
      // Where the clock stands is in the header, and not worth a page of a scenario's words.
      if case .clock = $0.kind { messages.told.isEmpty } else { $0.kind.label == nil }
    }
    func lines(by writer: MessageWriter) -> [StyledText] {
      let told = writer.lines(of: messages.told)
      let urgent = writer.lines(of: replies)
      let phrases = (messages.answer == nil ? messages.summary : []).flatMap {
        $0.wrapped(to: writer.width)
      }
      let summary = StyledText.flow(
        phrases.map { StyledText($0, theme.accent) }, separator: StyledText(" · ", theme.dim),
        width: writer.width)
      let free = room - urgent.count - summary.count
      let said = urgent + writer.lines(of: writer.latest(of: rest, room: free))
      let isNarrationFirst = messages.isNarrationNewer && replies.isEmpty
      guard !isNarrationFirst else { return told + summary + said }
      // Old words are not worth beginning at the foot of a page.
      let used = (said.count + summary.count) % room
      let gap = used > 0 && used + told.count > room ? room - used : 0
      return said + summary + Array(repeating: StyledText(), count: gap) + told
    }
    let whole = lines(by: self)
    return whole.count <= room
      ? whole : lines(by: MessageWriter(theme: theme, width: width - Pager.markWidth))
  }

  /// A long batch has more results than anyone would page through, so the earliest are only counted.
  private func latest(of replies: [Reply], room: Int) -> [Reply] {
    let results: [Int] = replies.indices.filter { replies[$0].kind == .result }
    func keeping(_ count: Int) -> [Reply] {
      let first = results[results.count - count]
      return [Reply(.result, "(\(results.count - count) earlier)")]
        + replies.indices.filter { $0 >= first || replies[$0].kind != .result }.map { replies[$0] }
    }
    guard results.count > Self.mostPagedResults else { return replies }
    var count = 1
    while count < results.count, lines(of: keeping(count + 1)).count <= room { count += 1 }
    return count == results.count ? replies : keeping(count)
  }

  /// Text in which every quoted command can be clicked.
  func lines(offering text: String) -> [StyledText] {
    lines(of: text, kind: .result, mentions: [])
  }

  func lines(ofWords words: [String]) -> [StyledText] {
    let style = Style(foreground: theme.accent.foreground)
    return StyledText.flow(
      words.map { StyledText($0, style) }, separator: StyledText("  "), width: width)
  }

  /// What the user might try next, the most useful first.
  func tips(for status: Status?, isPaused: Bool) -> [StyledText] {
    let hasMouse = theme.profile.hasMouse
    func tip(_ text: String) -> StyledText { StyledText(text, theme.dim) }
    func link(_ command: String) -> StyledText {
      StyledText(command, hasMouse ? theme.link : theme.dim, link: command)
    }
    let next =
      status?.canAdvance == false
      ? link("rerun") + tip(" or ") + link("reset")
      : tip(isPaused ? "Space resumes" : "Space pauses")
    var tips = [next, tip("+ and - zoom")] + (hasMouse ? [tip("Ctrl/right-drag: box")] : [])
    if let status, status.totalCases == 0, !status.canAdvance {
      let isRoomy = status.layout.rows >= 9 && status.layout.boxes == nil
      tips = [tip("Try: ") + link(isRoomy ? "infect 5,5" : "infect center")]
      tips += (hasMouse ? [tip("or click someone")] : []) + [tip("Tab completes")]
    }
    tips.append(link("help") + tip(" lists the commands"))
    return StyledText.flow(tips, separator: tip(" · "), width: width)
  }

  /// Results share a line where they fit.
  func lines(of replies: [Reply]) -> [StyledText] {
    var lines: [StyledText] = []
    var mayShare = false
    for reply in replies {
      let parts = reply.lines.flatMap {
        self.lines(of: $0, kind: reply.kind, mentions: reply.mentions)
      }
      let isBrief = parts.count == 1 && Self.lead(of: reply.kind) == "" && reply.kind != .answer
      if mayShare, isBrief, let last = lines.last, last.width + 2 + parts[0].width <= width {
        lines[lines.count - 1] += StyledText("  ") + parts[0]
      } else {
        lines += parts
      }
      mayShare = isBrief
    }
    return lines
  }

  private static func lead(of kind: Reply.Kind) -> String {
    switch kind {
    case .error: "✗ "
    case .warning: "! "
    case .narration: "┃ "
    case .question: "? "
    case .result, .clock, .answer, .echo: ""
    }
  }

  private func lines(of text: String, kind: Reply.Kind, mentions: [String]) -> [StyledText] {
    let isTold = kind == .narration || kind == .question
    let style: Style =
      kind == .error
      ? theme.error : kind == .warning ? theme.warning : isTold ? theme.strong : .plain
    let lead = Self.lead(of: kind)
    let links = SuggestedCommand.all(in: text, except: mentions)
    // A link's spaces are hidden from the wrapping, so that it stays on one line.
    let glued = links.reduce(text) {
      $0.replacing("'\($1)'", with: "'\($1.replacing(" ", with: "\0"))'")
    }
    let indent = kind == .answer ? 2 : 0
    return glued.wrapped(to: width - lead.count, indent: indent).enumerated().map { index, line in
      let margin = index == 0 || kind == .narration ? lead : "".padded(to: lead.count)
      var result = StyledText(margin, isTold ? theme.accent : style)
      var rest = Substring(line.replacing("\0", with: " "))
      while let (link, range) = links.compactMap({ link in
        rest.firstRange(of: "'\(link)'").map { (link, $0) }
      })
      .min(by: { $0.1.lowerBound < $1.1.lowerBound }) {
        result += StyledText(String(rest[..<range.lowerBound]), style)
        result += StyledText(
          String(rest[range]), theme.profile.hasMouse ? theme.link : style, link: link)
        rest = rest[range.upperBound...]
      }
      return result + StyledText(String(rest), style)
    }
  }
}

/// Finds the commands that a message suggests.
enum SuggestedCommand {
  private static let mostLinks: Int = 20

  /// What stands in single quotes and is a whole command. A reply says which of them it only mentions.
  static func all(in text: String, except mentions: [String]) -> [String] {
    var links: [String] = []
    var rest = text[...]
    while links.count < mostLinks, let open = rest.firstIndex(of: "'") {
      let before = text[..<open]
      rest = rest[rest.index(after: open)...]
      guard before.last?.isLetter != true, let close = rest.firstIndex(of: "'") else { continue }
      let command = String(rest[..<close])
      if !mentions.contains(command), isSafe(command) { links.append(command) }
      rest = rest[rest.index(after: close)...]
    }
    return links
  }

  /// A stranger's scenario must not turn a click into a write, and `play NAME` is only a form.
  private static func isSafe(_ text: String) -> Bool {
    let statements = Statement.split(text)
    return !statements.isEmpty && !text.contains(where: \.isUppercase)
      && statements.allSatisfy {
        switch try? Command($0) {
        case nil, .save, .export: false
        default: true
        }
      }
  }
}

extension Progress {
  /// A bar, the share that is done, and the label.
  func line(theme: Theme, width: Int) -> StyledText {
    let share = fraction > 0 ? min(fraction, 1) : 0
    let length = width < 50 ? 3 : min(30, width / 4)
    let done = Int(share * Double(length))
    return StyledText(String(repeating: theme.symbol("━", ascii: "#"), count: done), theme.accent)
      + StyledText(String(repeating: "─", count: length - done), theme.faint)
      + StyledText(" \(Int(share * 100))% ", theme.strong) + StyledText(label)
  }
}

/// Lines shown a page at a time in a place that never grows.
struct Pager {
  /// What the end of a line must leave free for the marks.
  static let markWidth: Int = 5

  let page: Int
  let pageCount: Int
  let area: Rect
  private let lines: ArraySlice<StyledText>

  init(_ all: [StyledText], in area: Rect, page wanted: Int) {
    let rows = max(1, area.height)
    pageCount = max(1, (all.count + rows - 1) / rows)
    page = wanted.clamped(to: 0...pageCount - 1)
    lines = all.dropFirst(page * rows).prefix(rows)
    self.area = area
  }

  /// `nil` if there is none that way.
  func page(turningForward: Bool) -> Int? {
    let next = page + (turningForward ? 1 : -1)
    return (0..<pageCount).contains(next) ? next : nil
  }

  /// The command suggested there.
  func link(at point: Point) -> String? {
    guard area.contains(point) else { return nil }
    return lines.dropFirst(point.y - area.y).first?.link(at: point.x - area.x)
  }

  /// Where the reader is and how to go on, or nothing if there is one page.
  var marks: [String] {
    pageCount > 1 ? [page == pageCount - 1 ? "PgUp" : "PgDn", "\(page + 1)/\(pageCount)"] : []
  }

  func drawLines(on canvas: inout Canvas) { canvas.write(lines, in: area) }

  func drawMarks(on canvas: inout Canvas, theme: Theme) {
    let rows = marks.suffix(area.height)
    for (y, text) in zip((area.maxY - rows.count)..., rows) {
      let mark = StyledText(text, theme.button)
      mark.draw(on: &canvas, at: Point(x: area.maxX - mark.width, y: y))
    }
  }
}
