import Terminal

extension Theme {
  /// A rounded border with a title at its top left, and a note at its top right if both fit.
  package func drawPanel(
    _ frame: Rect, title: StyledText = StyledText(), note: StyledText = StyledText(),
    on canvas: inout Canvas
  ) {
    guard frame.width >= 2, frame.height >= 2 else { return }
    let right = frame.maxX - 1
    let bottom = frame.maxY - 1
    for y in [frame.y, bottom] { canvas.fill(frame.row(y), with: "─", style: faint) }
    for x in [frame.x, right] {
      canvas.fill(Rect(x: x, y: frame.y, width: 1, height: frame.height), with: "│", style: faint)
    }
    canvas.put("╭", at: frame.origin, style: faint)
    canvas.put("╮", at: Point(x: right, y: frame.y), style: faint)
    canvas.put("╰", at: Point(x: frame.x, y: bottom), style: faint)
    canvas.put("╯", at: Point(x: right, y: bottom), style: faint)

    let space = StyledText(" ")
    if title.width > 0 { canvas.write([space + title + space], in: frame.inset(by: 1)) }
    if note.width > 0, title.width + note.width + 7 <= frame.width {
      (space + note + space).draw(on: &canvas, at: Point(x: right - note.width - 2, y: frame.y))
    }
  }
}
