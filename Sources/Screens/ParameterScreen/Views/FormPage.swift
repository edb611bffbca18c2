import Commands
import Epidemic
import Terminal
import Widgets

/// The form in a window. One value both draws and answers clicks, so the two cannot disagree.
struct FormPage {
  private struct Slot {
    let row: ParameterForm.Row
    let label: Point
    let box: Rect
    let steppers: ButtonRow<Bool>
    /// Beside the box, if there is room.
    let hint: Rect?
    /// Under the box: for the problem, the range, or a hint that has no other place.
    let message: Rect
  }

  private static let labelWidth: Int = 18
  private static let boxWidth: Int = 16
  private static let fullWidth: Int = 72

  /// The list of lessons lies over it all.
  let lessons: MenuSheet?
  private let form: ParameterForm
  private let theme: Theme
  /// Only a roomy window has a border and a picture.
  private var panel: Rect?
  private var crowd: Rect?
  private let heading: Rect
  private var slots: [Slot] = []
  private let settings: Rect
  private let buttons: ButtonRow<FormWord>
  private let footer: Rect

  init(_ form: ParameterForm, in size: Size, theme: Theme) {
    self.form = form
    self.theme = theme
    let isWide = size.width >= Self.fullWidth + 6
    let isRoomy = isWide && size.height >= 22
    let width = min(Self.fullWidth, size.width - 2)
    let left = (size.width - width) / 2
    let crowdHeight = !isRoomy ? 0 : size.height >= 32 ? 7 : 3
    let pitch = isRoomy || size.height >= 17 ? 3 : 2
    let settingsHeight = isRoomy && form.settings.isEmpty ? 0 : 2
    let height = 3 * pitch + settingsHeight + (isRoomy ? crowdHeight + 8 : 4)
    let top = max(0, size.height - height) / 2
    func band(at y: Int, height: Int = 1, indent: Int = 0) -> Rect {
      Rect(x: left + indent, y: y, width: width - indent, height: max(0, height))
    }

    if isRoomy {
      panel = Rect(x: left - 3, y: top, width: width + 6, height: height - 1)
      crowd = band(at: top + 1, height: crowdHeight)
    }
    heading = band(at: isRoomy ? top + crowdHeight + 2 : top)
    let buttonsTop = heading.y + 2 + 3 * pitch + settingsHeight
    let indent = isWide ? Self.labelWidth : 0
    var y = heading.y + 2
    for row in form.rows {
      // A long problem pushes the later fields down, over the settings.
      let needed = row.problem?.wrapped(to: width - indent - 2).count ?? 0
      let message = band(
        at: y + 1, height: min(max(pitch - 1, needed), pitch - 1 + settingsHeight), indent: indent)
      slots.append(
        Slot(
          row: row, label: Point(x: left, y: y),
          box: Rect(x: left + Self.labelWidth, y: y, width: Self.boxWidth, height: 1),
          steppers: ButtonRow(
            width >= 40 ? [Button("−", false), Button("+", true)] : [],
            at: Point(x: left + Self.labelWidth + Self.boxWidth, y: y), width: 6, spacing: 0),
          hint: isWide ? band(at: y, indent: Self.labelWidth + Self.boxWidth + 7) : nil,
          message: message))
      y = message.maxY
    }
    settings = band(at: y, height: buttonsTop - y)
    buttons = ButtonRow(
      [
        Button(width >= 50 ? "Start simulation" : "Start", .start, isMain: true),
        Button("Lessons", .lessons), Button(width >= 50 ? "Random values" : "Random", .random),
        Button("Help", .help),
      ], at: Point(x: left + min(indent, 6), y: buttonsTop), width: width - min(indent, 6),
      padding: width >= 64 ? 1 : 0)
    lessons = form.lessons.map { [panel] in MenuSheet($0, in: panel ?? size.bounds) }
    footer = band(at: top + height - 1)
  }

  /// What a click there does.
  func input(at point: Point) -> ParameterInput? {
    if let word = buttons.action(at: point) { return .pressed(word) }
    guard let slot = slots.first(where: { $0.box.y == point.y }) else { return nil }
    if let up = slot.steppers.action(at: point) { return .nudged(slot.row.field, up: up) }
    let control = ParameterControl.field(slot.row.field)
    let isOnField = (slot.label.x..<slot.box.maxX).contains(point.x)
    return isOnField && control != form.focus ? .movedFocus(to: control) : nil
  }

  @MainActor
  func draw(on canvas: inout Canvas, editor: any LineEditing, isSelected: Bool, remark: String?) {
    drawHeading(on: &canvas)
    for slot in slots {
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
      canvas.write(text, wrappedIn: settings, style: theme.warning)
    }
    buttons.draw(on: &canvas, theme: theme, focus: form.focus.button)
    canvas.write([remark.map { StyledText($0, theme.success) } ?? keyLegend], centredIn: footer)
    guard let lessons else { return }
    lessons.draw(on: &canvas, theme: theme)
    canvas.cursor = nil
  }

  private var keyLegend: StyledText {
    let keys = [
      ("Enter", "accepts"), ("Tab", "moves"), ("quit", "leaves"), ("start", "runs it now"),
    ]
    let width = footer.width
    return theme.legend(ofKeys: keys, separator: width > 40 ? " · " : "  ", width: width)
  }

  private func drawHeading(on canvas: inout Canvas) {
    let name = StyledText("Contagion", theme.accent)
    guard let panel, let crowd else {
      let taglines = [Usage.tagline, "Watch an infection spread."]
        .map { name + StyledText("  " + $0, theme.dim) }
      return (taglines.first { $0.width <= heading.width } ?? name)
        .draw(on: &canvas, at: heading.origin)
    }
    theme.drawPanel(panel, title: name, on: &canvas)
    drawCrowd(in: crowd, on: &canvas)
    canvas.write([StyledText(Usage.tagline)], centredIn: heading)
  }

  private func draw(_ slot: Slot, on canvas: inout Canvas) {
    let hasFocus = form.focus == .field(slot.row.field)
    canvas.write(slot.row.field.label, at: slot.label, style: hasFocus ? theme.accent : .plain)
    if hasFocus {
      canvas.put("›", at: Point(x: slot.box.x - 2, y: slot.box.y), style: theme.accent)
    }
    canvas.fill(slot.box, style: boxStyle(.plain))
    slot.steppers.drawQuietly(on: &canvas, theme: theme, background: theme.shade, pointed: nil)
    if let hint = slot.hint { canvas.write(slot.row.hint, wrappedIn: hint, style: theme.dim) }

    if let problem = slot.row.problem {
      canvas.write("✗ " + problem, wrappedIn: slot.message, indent: 2, style: theme.error)
    } else if slot.hint == nil {
      canvas.write("  " + slot.row.hint, wrappedIn: slot.message, style: theme.dim)
    } else if hasFocus {
      canvas.write(slot.row.field.range, wrappedIn: slot.message, style: theme.dim)
    }
  }

  /// A field is shaded, or underlined where there are too few colours for that.
  private func boxStyle(_ text: Style) -> Style {
    guard theme.hasShades else { return Style(attributes: text.attributes.union(.underline)) }
    let foreground = text.foreground == .default ? theme.button.foreground : text.foreground
    return Style(
      foreground: foreground, background: theme.button.background, attributes: text.attributes)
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
