import Commands
import Epidemic
import Exports
import Pictures
import Scripting
import Terminal
import Widgets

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
  private let theme: Theme

  init?(of mouse: MouseEvent, on page: ScreenPage, theme: Theme) {
    self.theme = theme
    let point: Point = mouse.point
    guard !page.hasSheet(at: point) else { return nil }
    if let button: SimulationControl = page.control(at: point) {
      control = button
      words = [StyledText(button.rawValue, theme.dim)]
    } else if page.minimap?.contains(point) == true {
      words = [StyledText("The whole group: click to go there", theme.dim)]
    } else if let panel = page.chart, let line = panel.timeline, line.area.contains(point) {
      read(panel.chart, at: line.step(at: point))
      mark = .cells(Rect(x: point.x, y: line.area.y, width: 1, height: line.area.height - 1))
    } else if let frame: SimulationFrame = page.frame {
      // The kept run's map is the same one, further right.
      let shift: Int = page.layout.comparePane.contains(point) ? page.layout.comparePane.x : 0
      var (spot, corner) = (page.layout.spot(of: mouse), page.layout.grid.origin)
      (spot.x, corner.x) = (spot.x - shift, corner.x + shift)
      guard page.layout.space != nil, let person: Place = frame.viewport.person(at: spot),
        let snapshot: Snapshot = shift > 0 ? frame.comparison?.snapshot : frame.snapshot
      else { return nil }
      read(snapshot, at: spot, person: person, in: frame.viewport, from: corner)
      if shift > 0 || snapshot.status.totalCases > Self.mostCases { patient = nil }
      if let patient, let record: CaseRecord = page.controls.state.cases.record,
        record.count == snapshot.status.totalCases,
        let own: CaseRecord.Case = record.cases(at: patient).last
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
      let isWhole: Bool = value == value.rounded()
      let figure = isWhole ? Int(value).grouped : Int((value * 100).rounded()).decimal(places: 2)
      words.append(StyledText(series.name + ": ", theme.style(of: series.hue)) + StyledText(figure))
    }
  }

  private mutating func read(
    _ snapshot: Snapshot, at spot: Viewport.Spot, person: Place, in viewport: Viewport,
    from corner: Point
  ) {
    guard let map: Picture = snapshot.picture(.map) else { return }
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
      let window: PictureWindow = image.window
      if window.scale == .one {
        look = image[person.row - window.top, person.column - window.left].majority
        own = image.ownState(row: person.row - window.top, column: person.column - window.left)
      }
      let (seen, marked): (Block, Block) = (window.block, look == nil ? block : Block(person))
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
    switch mark {
    case nil: break
    case .cells(let area):
      theme.highlight(area, strength: area.width == 1 ? 0.12 : 0.25, on: &canvas)
    case .dot(let point, let isUpper):
      var cell: Cell = canvas[point]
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
