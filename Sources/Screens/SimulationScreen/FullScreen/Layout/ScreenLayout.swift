import Commands
import Epidemic
import Terminal
import Widgets

/// Where each part of the simulation screen goes. It depends on the window, the group's size and
/// `view` alone, so nothing moves under the pointer.
struct ScreenLayout {
  /// The least that the header, the chart and the messages need beside the people.
  private static let narrowestSide: Int = 34
  /// A sheet's rows at 80×24. Beside a tall map it covers the counts only if it would have fewer.
  private static let shortestSheet: Int = 17

  let header: Rect
  /// Each pane with its border. One that is not shown is empty.
  let mapPane: Rect
  let chartPane: Rect
  let comparePane: Rect
  private(set) var modelPane: Rect? = nil
  /// Whether the chart's pane has the tree instead.
  let showsTree: Bool
  /// Where a menu or a long answer lies over the panes, leaving the map in sight if it can.
  let sheet: Rect
  let panes: Rect
  let messages: Rect
  let buttonRows: Rect
  let prompt: Rect
  /// Whether there is room for borders round the panes.
  let hasBorders: Bool
  /// Whether the people have the window's whole height, since only that holds them all.
  let isTall: Bool
  private let cellPixels: Size?

  init(size: Size, panes: Panes, group: GroupLayout?, cellPixels: Size?) {
    var rest = size.bounds
    prompt = rest.cutBottom(1).inset(by: 1)
    buttonRows = rest.cutBottom(Toolbar.rows(for: size))
    (hasBorders, self.cellPixels) = (size.height >= 20, cellPixels)
    let headerRows = hasBorders ? 3 : 2
    let messageRows = size.height >= 40 ? 3 : size.height >= 16 ? 2 : 1
    showsTree = panes == .tree
    let none = Rect(x: 0, y: 0, width: 0, height: 0)
    let (rows, columns) = (group?.rows ?? 0, group?.columns ?? 0)
    let tallWidth = 2 * columns + String(rows).count + 3
    isTall =
      hasBorders && [.both, .map, .tree].contains(panes) && rows + 2 <= rest.height
      && rows + 3 > rest.height - headerRows - messageRows
      && tallWidth + Self.narrowestSide <= size.width
    guard !isTall else {
      self.panes = rest
      (mapPane, comparePane) = (rest.cutLeft(max(tallWidth, size.width / 2)), none)
      messages = rest.cutBottom(4).inset(by: 1)
      let side = rest
      header = rest.cutTop(5).inset(by: 1)
      sheet = rest.height >= Self.shortestSheet ? rest : side
      chartPane = panes == .map ? none : rest
      return
    }
    header = rest.cutTop(headerRows).inset(by: 1)
    messages = rest.cutBottom(messageRows).inset(by: 1)
    // Wide enough for a square map and its ruler, and the chart has the rest.
    let square = max(2 * (rest.height - 3) + 9, size.width * 45 / 100)
    // A row of boxes gets all that the chart can spare.
    let wide = min(size.width * 62 / 100, size.width - Self.narrowestSide)
    let usual = min(square, size.width * 55 / 100)
    let isWide = group?.boxes != nil && 3 * columns > 4 * rows
    var left = rest
    let right = left.cutRight(size.width - (isWide ? max(usual, wide) : usual))
    self.panes = rest
    sheet = right.width >= Self.narrowestSide ? right : rest
    var half = rest
    let otherHalf = half.cutRight(size.width / 2)
    half.width = otherHalf.width
    if panes == .model {
      modelPane = rest.cutTop(rest.height < 38 ? rest.height : rest.height * 5 / 8)
    }
    (mapPane, chartPane, comparePane) =
      switch panes {
      case .both, .tree: (left, right, none)
      case .map: (rest, none, none)
      case .chart, .model: (none, rest, none)
      case .compare: (half, none, otherHalf)
      }
  }

  func inside(_ pane: Rect) -> Rect {
    var area = pane
    _ = area.cutRight(1)
    return hasBorders ? pane.inside : area
  }

  func drawBorder(
    of pane: Rect, title: String = "", note: String = "", theme: Theme, on canvas: inout Canvas
  ) {
    guard hasBorders else { return }
    theme.drawPanel(
      pane, title: StyledText(title, theme.strong), note: StyledText(note, theme.dim), on: &canvas)
  }

  /// The people and their rulers. In a tall pane the columns' numbers are in the border.
  var grid: Rect {
    var area = inside(mapPane)
    if isTall { (area.y, area.height) = (area.y - 1, area.height + 1) }
    return area
  }

  var zoomButtons: ButtonRow<SimulationControl> {
    let buttons: [Button<SimulationControl>] = [
      Button("−", .minus), Button("+", .plus), Button("Fit", .fitButton),
    ]
    return ButtonRow(
      hasZoomButtons ? buttons : [], at: Point(x: grid.maxX - 11, y: grid.maxY), width: 11,
      spacing: 0)
  }

  var verticalTrack: Rect {
    Rect(x: grid.maxX, y: inside(mapPane).y, width: 1, height: inside(mapPane).height)
  }

  var horizontalTrack: Rect {
    Rect(
      x: grid.x, y: grid.maxY, width: grid.width - (hasZoomButtons ? 12 : 0),
      height: hasBorders ? 1 : 0)
  }

  /// The rows of a minimap, which is square on the screen as the group is.
  var minimapRows: Int {
    let rows = min(8, grid.width / 8, grid.height / 3)
    return rows < 2 ? 0 : rows
  }

  /// `nil` while there is no map.
  var space: Viewport.Space? {
    guard !mapPane.isEmpty, !grid.isEmpty else { return nil }
    return Viewport.Space(
      width: grid.width, height: grid.height, minimapSide: 2 * minimapRows,
      dotPixels: cellPixels?.width ?? 0)
  }

  func spot(of mouse: MouseEvent) -> Viewport.Spot {
    Viewport.Spot(x: mouse.point.x - grid.x, y: mouse.point.y - grid.y, within: mouse.within)
  }

  private var hasZoomButtons: Bool { hasBorders && grid.width >= 16 }
}

/// The buttons of the simulation screen. A label that changes keeps its width.
enum Toolbar {
  private static let fullWidth: Int = 78

  /// In a low window a second row would cost too much of the grid, so some buttons are left out.
  static func rows(for size: Size) -> Int { size.width < fullWidth && size.height >= 16 ? 2 : 1 }

  static func row(for controls: SimulationControls, status: Status?, in area: Rect, theme: Theme)
    -> ButtonRow<SimulationControl>
  {
    let brush = controls.viewOptions.brush
    let name = String(brush.rawValue.asLabel.prefix(9))
    let brushLabel =
      "\(brush.newState.map { theme.glyph(of: DisplayState($0)) } ?? "+") " + name
      + "".padded(to: 9 - name.count)
    let state = status?.state(isPaused: controls.state.isPaused)
    let play: Button<SimulationControl> =
      state == .over
      ? Button("Replay", .replayButton)
      : Button(controls.state.isPaused ? "Resume" : "Pause ", .playButton, isMain: state == .paused)
    var shown: [Button<SimulationControl>] = [
      play,
      Button("Step", .stepButton),
      Button("Reset", .resetButton), Button("Rerun", .rerunButton),
      Button(brushLabel, .brushButton, startsGroup: true), Button("View", .viewButton),
      Button("Settings", .settingsButton, startsGroup: true), Button("Lessons", .lessonsButton),
      Button("Back", .backButton, startsGroup: true), Button("Help", .helpButton),
    ]
    let idle: [SimulationControl] =
      (state == .over || state == .waiting ? [.stepButton] : [])
      + (controls.state.canRerun ? [] : [.resetButton, .rerunButton])
      + (controls.menu?.isAdjustable == true ? [.viewButton] : [])
    for index in shown.indices { shown[index].isUseful = !idle.contains(shown[index].action) }
    let dispensable: [SimulationControl] = [
      .lessonsButton, .viewButton, .brushButton, .settingsButton, .rerunButton,
    ]
    let margin = area.width >= fullWidth + 2 ? 1 : 0
    func row() -> ButtonRow<SimulationControl> {
      ButtonRow(
        shown, at: Point(x: margin, y: area.y), width: area.width - 2 * margin,
        padding: area.width >= 120 ? 1 : 0, spacing: area.width >= 93 ? 1 : 0)
    }
    for control in dispensable where row().height > area.height {
      shown.removeAll { $0.action == control }
    }
    return row()
  }
}
