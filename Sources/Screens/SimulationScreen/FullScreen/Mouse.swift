import Commands
import Epidemic
import Exports
import Pictures
import Scripting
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
    if let command = page.link(at: point) { return .input(.entered([command])) }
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

/// What the pointer is on: how to mark it, and what to say of it.
struct PointerTarget {
  private enum Mark {
    case cells(Rect)
    /// Half a cell.
    case dot(Point, isUpper: Bool)
    /// A square of an image, in the window's pixels, and a cell's size in those.
    case pixels(Rect, cell: Size)
  }

  /// In a larger outbreak only `who` works out a source, since that takes a while.
  private static let mostCases: Int = 1_000_000

  /// Parts to be set one after another, the most important first.
  private(set) var words: [StyledText] = []
  private(set) var control: SimulationControl? = nil
  /// The one person that it is on, if they are not healthy.
  private(set) var patient: Place? = nil
  private var mark: Mark? = nil
  private var drawLinks: (inout Canvas) -> Void = { _ in }
  private let theme: Theme

  init?(of mouse: MouseEvent, on page: ScreenPage, theme: Theme) {
    self.theme = theme
    let point = mouse.point
    guard !page.hasSheet(at: point) else { return nil }
    if let button = page.control(at: point) {
      control = button
      words = [StyledText(button.rawValue, theme.dim)]
    } else if page.minimap?.contains(point) == true {
      words = [StyledText("The whole group: click to go there", theme.dim)]
    } else if let panel = page.chart, let line = panel.timeline, line.area.contains(point) {
      read(panel.chart, at: line.step(at: point))
      mark = .cells(Rect(x: point.x, y: line.area.y, width: 1, height: line.area.height - 1))
    } else if let frame = page.frame {
      // The kept run's map is the same one, further right.
      let shift = page.layout.comparePane.contains(point) ? page.layout.comparePane.x : 0
      var (spot, corner) = (page.layout.spot(of: mouse), page.layout.grid.origin)
      (spot.x, corner.x) = (spot.x - shift, corner.x + shift)
      guard page.layout.space != nil, let person = frame.viewport.person(at: spot),
        let snapshot = shift > 0 ? frame.comparison?.snapshot : frame.snapshot
      else { return nil }
      read(snapshot, at: spot, person: person, in: frame.viewport, from: corner)
      if let network = snapshot.network, case .cells = frame.viewport.zoom {
        words.append(StyledText(Set(network.partners(at: person)).count.counting("link")))
        let area = page.layout.grid.moved(by: Point(x: shift, y: 0))
        let painter = LinkPainter(viewport: frame.viewport, area: area, theme: theme)
        drawLinks = { painter.drawLinks(of: person, in: network, on: &$0) }
      }
      if shift > 0 || snapshot.status.totalCases > Self.mostCases { patient = nil }
      if let patient, let record = page.controls.state.cases.record,
        record.count == snapshot.status.totalCases,
        let own = record.cases(at: patient).last
      {
        let variant: [String] = own.variant > 0 ? [record.variantNames[own.variant]] : []
        words += (variant + [record.origin(of: own)]).map { StyledText($0) }
      }
    }
  }

  private mutating func read(_ chart: Chart, at step: Int) {
    words = [StyledText("step \(step.grouped)", theme.strong)]
    let values = chart.values(at: Double(step)).sorted { $0.series.rank < $1.series.rank }
    for (series, value) in values {
      let isWhole = value == value.rounded()
      let figure = isWhole ? Int(value).grouped : Int((value * 100).rounded()).decimal(places: 2)
      words.append(StyledText(series.name + ": ", theme.style(of: series.hue)) + StyledText(figure))
    }
  }

  private mutating func read(
    _ snapshot: Snapshot, at spot: Viewport.Spot, person: Place, in viewport: Viewport,
    from corner: Point
  ) {
    guard let map = snapshot.picture(.map) else { return }
    let (dot, down, across) = (viewport.dot(at: spot), viewport.vertical, viewport.horizontal)
    func people(inRow row: Int) -> Block {
      map.window.block(row: row, column: dot.column).clipped(to: viewport.layout.bounds)
    }
    let block = people(inRow: dot.row)
    var look: DisplayState? = block == Block(person) ? map[dot.row, dot.column].majority : nil
    var own = map.ownState(row: dot.row, column: dot.column)
    if case .cells = viewport.zoom {
      mark = .cells(viewport.cells(of: Block(person), from: corner))
    } else if let image = snapshot.picture(.image), let cell = theme.profile.cellPixels {
      let window = image.window
      if window.scale == .one {
        look = image[person.row - window.top, person.column - window.left].majority
        own = image.ownState(row: person.row - window.top, column: person.column - window.left)
      }
      let (seen, marked) = (window.block, look == nil ? block : Block(person))
      let width = look == nil ? cell.width : across.cells.count * cell.width / seen.columns.count
      let side = max(4, width) + 4
      func edge(_ people: Range<Int>, of all: Range<Int>, on cells: Range<Int>, _ pixels: Int)
        -> Int
      {
        let twice = people.lowerBound + people.upperBound - 2 * all.lowerBound
        return pixels * cells.lowerBound + twice * cells.count * pixels / (2 * all.count) - side / 2
      }
      let x = edge(marked.columns, of: seen.columns, on: across.cells, cell.width)
      let y = edge(marked.rows, of: seen.rows, on: down.cells, cell.height)
      let origin = Point(x: corner.x * cell.width, y: corner.y * cell.height)
      mark = .pixels(Rect(x: x, y: y, width: side, height: side).moved(by: origin), cell: cell)
    } else {
      mark = .dot(
        Point(x: corner.x + spot.x, y: corner.y + spot.y), isUpper: dot.row.isMultiple(of: 2))
    }
    if let home = viewport.layout.subgroupName(in: Block(person)) {
      words.append(StyledText(home, theme.strong))
    }
    if let look {
      words.insert(StyledText(person.description, theme.strong), at: 0)
      if let key = own.map({ snapshot.status.rule.model.states.keys[$0] }) {
        words.append(StyledText(key.name, theme.style(of: key)))
      }
      words.append(StyledText(look.name, theme.style(of: look)))
      if look != .healthy, look != .vaccinated { patient = person }
      return
    }
    let row = viewport.layout.population(of: block) == 0 ? dot.row + 1 : dot.row
    let census = map.census(row: row, column: dot.column)
    let counted = Area.block(rows: people(inRow: row).rows, columns: people(inRow: row).columns)
    words.append(StyledText(counted.text, theme.strong))
    for look in DisplayState.allCases where census.count(of: look) > 0 {
      words.append(
        StyledText("\(census.count(of: look).grouped) \(look.name)", theme.style(of: look)))
    }
  }

  func drawMark(on canvas: inout Canvas) {
    drawLinks(&canvas)
    switch mark {
    case nil: break
    case .cells(let area):
      theme.highlight(area, strength: area.width == 1 ? 0.12 : 0.25, on: &canvas)
    case .dot(let point, let isUpper):
      var cell = canvas[point]
      guard cell.scalar == "▄", theme.hasShades else {
        return theme.highlight(
          Rect(x: point.x, y: point.y, width: 1, height: 1), strength: 0.6, on: &canvas)
      }
      if isUpper { cell.style.background = theme.ink } else { cell.style.foreground = theme.ink }
      canvas.put(cell.scalar, at: point, style: cell.style)
    case .pixels(let square, let cell):
      let ink: Colour = theme.profile.isLightBackground ? .darkPaper : .paper
      canvas.outline(pixels: square, cell: cell, with: Raster.pixel(ink))
    }
  }
}
