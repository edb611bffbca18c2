import Commands
import Terminal

/// One line of text whose parts have different styles.
package struct StyledText: Equatable, Sendable {
  private struct Span: Equatable, Sendable {
    var text: String
    var style: Style
    var link: String?
  }

  private var spans: [Span] = []
  package private(set) var width: Int = 0

  package init() {}

  /// - Parameter link: The command that a click on it enters.
  package init(_ text: String, _ style: Style = .plain, link: String? = nil) {
    spans = [Span(text: text, style: style, link: link)]
    width = TextWidth.of(text)
  }

  package init(spaces: Int) {
    self.init(String(repeating: " ", count: max(0, spaces)))
  }

  package static func += (text: inout StyledText, more: StyledText) {
    text.spans += more.spans
    text.width += more.width
  }

  package static func + (text: StyledText, more: StyledText) -> StyledText {
    var sum = text
    sum += more
    return sum
  }

  /// Sets parts one after another, starting a new line wherever the next would not fit.
  package static func flow(_ parts: [StyledText], separator: StyledText, width: Int) -> [StyledText]
  {
    parts.flowed(gap: separator.width, width: width, measure: \.width)
      .map { $0.dropFirst().reduce(into: $0[0]) { $0 += separator + $1 } }
  }

  package func link(at column: Int) -> String? {
    var end = 0
    return spans.first {
      end += TextWidth.of($0.text)
      return column < end
    }?.link
  }

  /// Draws the line, ending it with an ellipsis if it is wider than `maxWidth`.
  package func draw(on canvas: inout Canvas, at origin: Point, maxWidth: Int = .max) {
    guard maxWidth > 0 else { return }
    let room = width > maxWidth ? maxWidth - 1 : maxWidth
    var used = 0
    for span in spans {
      let start = Point(x: origin.x + used, y: origin.y)
      let written = canvas.write(span.text, at: start, style: span.style, maxWidth: room - used)
      used += written
      if written < TextWidth.of(span.text) {
        return canvas.put("…", at: Point(x: origin.x + used, y: origin.y), style: span.style)
      }
    }
  }
}

extension Canvas {
  /// One line on each row, for as many as there are rows.
  package mutating func write(_ lines: some Sequence<StyledText>, in area: Rect) {
    for (row, line) in zip(0..<max(0, area.height), lines) {
      line.draw(on: &self, at: Point(x: area.x, y: area.y + row), maxWidth: area.width)
    }
  }

  /// The same in the middle of the area, across and down.
  package mutating func write(_ lines: [StyledText], centredIn area: Rect) {
    for (y, line) in zip(0..<max(0, area.height), lines) {
      let corner = Point(
        x: area.x + max(0, area.width - line.width) / 2,
        y: area.y + max(0, area.height - lines.count) / 2 + y)
      line.draw(on: &self, at: corner, maxWidth: area.width)
    }
  }

  /// The last row takes all that is left, and so ends in an ellipsis if that is too much.
  package mutating func write(_ text: String, wrappedIn area: Rect, indent: Int = 0, style: Style) {
    let lines = text.wrapped(to: area.width, indent: indent)
    let whole = lines.prefix(max(0, area.height - 1))
    let rest = lines[whole.endIndex...].joined(separator: " ")
    write((Array(whole) + [rest]).map { StyledText($0, style) }, in: area)
  }
}

extension String {
  /// In lines of at most so many of the screen's columns.
  package func wrapped(to width: Int, indent: Int = 0) -> [String] {
    wrapped(to: width, indent: indent) { TextWidth.of(String($0)) }
  }
}
