import Commands
import Terminal
import Widgets

/// Where each part of the form goes. It serves both drawing and clicks, so they cannot disagree.
struct FormLayout {
  struct Slot {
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

  /// Only a roomy window has a border and a picture.
  private(set) var panel: Rect?
  private(set) var crowd: Rect?
  let heading: Rect
  private(set) var slots: [Slot] = []
  let settings: Rect
  let buttons: ButtonRow<FormWord>
  let footer: Rect
  /// The list of lessons lies over it all.
  let lessons: MenuSheet?

  init(_ form: ParameterForm, in size: Size) {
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

  func control(at point: Point) -> ParameterControl? {
    if let button = buttons.action(at: point) { return .button(button) }
    let slot = slots.first { point.y == $0.box.y && ($0.label.x..<$0.box.maxX).contains(point.x) }
    return slot.map { .field($0.row.field) }
  }
}
