import Commands
import Epidemic
import Terminal
import Widgets

/// Turns presses, drags and turns of the wheel into what they mean on a page.
struct Gestures {
  enum Meaning {
    case input(SimulationInput)
    case messagePage(Int)
    /// `nil` closes the answer.
    case answerPage(Int?)
  }

  private enum Drag {
    /// `last` is `nil` until a stroke that began beside the group reaches it.
    case stroke(last: Place?)
    case rectangle(anchor: Block, corner: Block)
    /// Along the minimap, a scroll bar or the chart, with what each point of it means.
    case slide((Point) -> SimulationInput)
  }

  private var drag: Drag?

  /// The rectangle being dragged out.
  var selection: Block? {
    guard case .rectangle(let anchor, let corner) = drag else { return nil }
    return anchor.union(corner)
  }

  mutating func cancel() { drag = nil }

  mutating func read(_ mouse: MouseEvent, on page: ScreenPage) -> Meaning? {
    if drag == nil || mouse.action == .press {
      if let answer = page.answer, page.answerFrame.contains(mouse.point) {
        return Self.read(mouse, onAnswer: answer)
      }
      if let menu = page.menu, menu.frame.contains(mouse.point) {
        return menu.input(for: mouse).map { .input(.usedMenu($0)) }
      }
    }
    switch mouse.action {
    case .press:
      drag = nil
      return mouse.button == .middle ? nil : press(mouse, on: page)
    case .hover:
      return nil
    case .drag:
      return move(mouse, on: page).map(Meaning.input)
    case .release:
      defer { drag = nil }
      // A stroke ends where it was last dragged. The view may have moved since a click's press.
      guard case .rectangle = drag else { return nil }
      _ = move(mouse, on: page)
      let area = selection.map { Area.block(rows: $0.rows, columns: $0.columns) }
      return area.map { .input(.touched($0, continuing: false)) }
    case .wheel(let direction):
      return Self.turnWheel(direction, mouse: mouse, on: page).map { .input(.moved($0)) }
    }
  }

  /// A click turns the page, and past the last closes it.
  private static func read(_ mouse: MouseEvent, onAnswer answer: Pager) -> Meaning? {
    if case .wheel(let direction) = mouse.action {
      return answer.page(turningForward: direction == .down).map(Meaning.answerPage)
    }
    guard mouse.action == .press else { return nil }
    return answer.link(at: mouse.point).map { .input(.entered([$0])) }
      ?? .answerPage(answer.page(turningForward: true))
  }

  private mutating func press(_ mouse: MouseEvent, on page: ScreenPage) -> Meaning? {
    let point = mouse.point
    if let command: String = page.link(at: point) { return .input(.entered([command])) }
    if page.messageLines.area.contains(point) {
      return .messagePage(page.messageLines.page(turningForward: true) ?? 0)
    }
    if let control = page.control(at: point) {
      return mouse.button == .left ? .input(.pressed(control)) : nil
    }
    if let minimap = page.minimap, minimap.contains(point) {
      drag = .slide { .moved(minimap.jump(to: $0)) }
    } else if let bar = page.scrollBars.first(where: { $0.track.contains(point) }) {
      drag = .slide { .moved(bar.jump(to: $0)) }
    } else if mouse.button == .left, let timeline = page.chart?.timeline,
      timeline.area.contains(point)
    {
      drag = .slide { .scrubbed(to: timeline.step(at: $0)) }
    } else if let viewport = page.frame?.viewport, page.layout.grid.contains(point) {
      let spot = page.layout.spot(of: mouse)
      if mouse.button == .left, mouse.modifiers.isDisjoint(with: [.shift, .control]) {
        drag = .stroke(last: nil)
      } else if viewport.person(at: spot) != nil {
        let cell = viewport.block(nearest: spot)
        drag = .rectangle(anchor: cell, corner: cell)
      }
    }
    return move(mouse, on: page).map(Meaning.input)
  }

  private mutating func move(_ mouse: MouseEvent, on page: ScreenPage) -> SimulationInput? {
    guard let drag, let viewport = page.frame?.viewport else { return nil }
    let spot = page.layout.spot(of: mouse)
    switch drag {
    case .stroke(nil):
      guard let person = viewport.person(at: spot) else { return nil }
      self.drag = .stroke(last: person)
      return .touched(.person(person), continuing: false)
    case .stroke(let last?):
      let person = viewport.person(nearest: spot)
      self.drag = .stroke(last: person)
      return person == last ? nil : .touched(.line(last, person), continuing: true)
    case .rectangle(let anchor, _):
      self.drag = .rectangle(anchor: anchor, corner: viewport.block(nearest: spot))
      return nil
    case .slide(let meaning):
      return meaning(mouse.point)
    }
  }

  private static func turnWheel(_ direction: Direction, mouse: MouseEvent, on page: ScreenPage)
    -> ViewMove?
  {
    let heading = ScrollDirection(direction)
    if !mouse.modifiers.isDisjoint(with: [.control, .alt]) {
      guard heading == .up || heading == .down else { return nil }
      let change: ZoomChange = heading == .up ? .closer : .further
      return page.layout.grid.contains(mouse.point)
        ? .zoomAround(page.layout.spot(of: mouse), change) : .zoom(change)
    }
    // Shift turns a wheel that has only one axis sideways.
    let sideways: [ScrollDirection: ScrollDirection] = [.up: .left, .down: .right]
    return .nudge(mouse.modifiers.contains(.shift) ? sideways[heading] ?? heading : heading)
  }
}

extension ScrollDirection {
  /// The two have the same names.
  init(_ direction: Direction) {
    self = ScrollDirection(rawValue: direction.rawValue) ?? .up
  }
}
