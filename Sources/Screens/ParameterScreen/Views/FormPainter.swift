import Commands
import Epidemic
import Terminal
import Widgets

/// Draws the form at the places that its layout gives.
@MainActor
struct FormPainter {
  let form: ParameterForm
  let layout: FormLayout
  let theme: Theme

  func draw(on canvas: inout Canvas, editor: any LineEditing, isSelected: Bool, remark: String?) {
    drawHeading(on: &canvas)
    for slot in layout.slots {
      draw(slot, on: &canvas)
      let hasFocus = form.focus == .field(slot.row.field)
      var text = slot.box
      _ = text.cutLeft(1)
      let style = isSelected ? theme.selection : boxStyle(theme.strong)
      if hasFocus { editor.draw(prompt: "", in: text, style: style, on: &canvas) }
      guard !hasFocus || editor.isEmpty else { continue }
      let resting = boxStyle(slot.row.isFilled ? theme.strong : theme.dim)
      canvas.write(slot.row.value, at: text.origin, style: resting)
    }
    if !form.settings.isEmpty {
      let text = "What-if: " + form.settings.joined(separator: ", ")
      draw(text, theme.warning, in: layout.settings, on: &canvas)
    }
    layout.buttons.draw(on: &canvas, theme: theme, focus: form.focus.button)
    let footer = remark.map { StyledText($0, theme.success) } ?? keyLegend
    canvas.write([footer], centredIn: layout.footer)
  }

  private var keyLegend: StyledText {
    let keys = [
      ("Enter", "accepts"), ("Tab", "moves"), ("quit", "leaves"), ("start", "runs it now"),
    ]
    let width = layout.footer.width
    return theme.legend(ofKeys: keys, separator: width > 40 ? " · " : "  ", width: width)
  }

  private func drawHeading(on canvas: inout Canvas) {
    let name = StyledText("Contagion", theme.accent)
    guard let panel = layout.panel, let crowd = layout.crowd else {
      let taglines = [Usage.tagline, "Watch an infection spread."]
        .map { name + StyledText("  " + $0, theme.dim) }
      return (taglines.first { $0.width <= layout.heading.width } ?? name)
        .draw(on: &canvas, at: layout.heading.origin)
    }
    theme.drawPanel(panel, title: name, on: &canvas)
    drawCrowd(in: crowd, on: &canvas)
    canvas.write([StyledText(Usage.tagline)], centredIn: layout.heading)
  }

  private func draw(_ slot: FormLayout.Slot, on canvas: inout Canvas) {
    let hasFocus = form.focus == .field(slot.row.field)
    canvas.write(slot.row.field.label, at: slot.label, style: hasFocus ? theme.accent : .plain)
    if hasFocus {
      canvas.put("›", at: Point(x: slot.box.x - 2, y: slot.box.y), style: theme.accent)
    }
    canvas.fill(slot.box, style: boxStyle(.plain))
    slot.steppers.drawQuietly(on: &canvas, theme: theme, background: theme.shade, pointed: nil)
    if let hint = slot.hint { draw(slot.row.hint, theme.dim, in: hint, on: &canvas) }

    if let problem = slot.row.problem {
      draw("✗ " + problem, theme.error, in: slot.message, indent: 2, on: &canvas)
    } else if slot.hint == nil {
      draw("  " + slot.row.hint, theme.dim, in: slot.message, on: &canvas)
    } else if hasFocus {
      draw(slot.row.field.range, theme.dim, in: slot.message, on: &canvas)
    }
  }

  /// A field is shaded, or underlined where there are too few colours for that.
  private func boxStyle(_ text: Style) -> Style {
    guard theme.hasShades else { return Style(attributes: text.attributes.union(.underline)) }
    let foreground = text.foreground == .default ? theme.button.foreground : text.foreground
    return Style(
      foreground: foreground, background: theme.button.background, attributes: text.attributes)
  }

  /// The last line takes all that is left, and so ends in an ellipsis if that is too much.
  private func draw(
    _ text: String, _ style: Style, in frame: Rect, indent: Int = 0, on canvas: inout Canvas
  ) {
    let lines = text.wrapped(to: frame.width, indent: indent)
    for row in 0..<min(lines.count, frame.height) {
      let line = row == frame.height - 1 ? lines[row...].joined(separator: " ") : lines[row]
      canvas.write([StyledText(line, style)], in: frame.row(frame.y + row))
    }
  }

  /// The picture above the form: a crowd with a ragged outbreak in its middle.
  private func drawCrowd(in frame: Rect, on canvas: inout Canvas) {
    let columns = (frame.width + 1) / 2
    let raggedness = Draws(key: 3)
    for row in 0..<frame.height {
      for column in 0..<columns {
        let across = abs(column - columns / 2)
        let down = abs(row - frame.height / 2)
        let reach = 5 + Draws.scale(raggedness.branch(row)[column], to: 3)
        let health: DisplayState =
          across + down * down * 24 / (frame.height * frame.height) < reach ? .sick : .healthy
        canvas.put(
          theme.glyph(of: health), at: Point(x: frame.x + 2 * column, y: frame.y + row),
          style: theme.style(of: health))
      }
    }
  }
}
