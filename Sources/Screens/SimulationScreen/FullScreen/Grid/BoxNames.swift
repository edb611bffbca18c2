import Epidemic
import Pictures
import Terminal
import Widgets

/// The subgroups' names: on their boxes on a map, and over them where each person has a cell.
struct BoxNames {
  let shaded: ShadedPicture
  let viewport: Viewport
  let theme: Theme

  /// The largest come first, and no name touches another.
  func draw(on canvas: inout Canvas, in area: Rect) {
    guard let boxes: SubgroupBoxes = viewport.layout.boxes else { return }
    let (down, across) = (viewport.vertical, viewport.horizontal)
    let inSight: Block = viewport.blockInSight
    var taken: [Rect] = []
    for (box, member) in zip(boxes.all, boxes.subgroups.members).sorted(by: {
      $0.0.size > $1.0.size
    }) {
      guard case let block = box.block.clipped(to: inSight), !block.isEmpty else { continue }
      let cells: Rect = Rect(
        columns: across.cells(of: across.pixels(holding: block.columns)),
        rows: down.cells(of: down.pixels(holding: block.rows)), from: area.origin
      ).intersection(area)
      let names: [String] = [member.name, member.code?.uppercased()].compactMap { $0 }
      // With no code, the start of a name is better than none.
      let start: String? = cells.width >= 5 ? member.name.prefix(cells.width - 1) + "." : nil
      guard let name: String = names.first(where: { TextWidth.of($0) <= cells.width }) ?? start
      else { continue }
      let width: Int = TextWidth.of(name)
      let place: Rect = Rect(
        x: cells.x + (cells.width - width) / 2, y: row(for: cells, in: area, on: canvas),
        width: width, height: 1)
      guard place.intersection(area) == place, taken.allSatisfy({ $0.intersection(place).isEmpty })
      else { continue }
      taken.append(Rect(x: place.x - 1, y: place.y, width: width + 2, height: 1))
      write(name, at: place, in: area, on: &canvas)
    }
  }

  private func write(_ name: String, at place: Rect, in area: Rect, on canvas: inout Canvas) {
    let grounds: [Colour?] = (place.x..<place.maxX).map {
      colour(behind: Point(x: $0, y: place.y), in: area)
    }
    let ink: Colour? = Colour.ink(on: grounds.compactMap { $0 })
    var used: Int = 0
    for letter in name.map(String.init) where used < grounds.count {
      let style: Style? = grounds[used].map {
        Style(foreground: theme.color(ink ?? $0.contrasting), background: theme.color($0))
      }
      canvas.write(letter, at: Point(x: place.x + used, y: place.y), style: style ?? theme.strong)
      used += TextWidth.of(letter)
    }
  }

  /// People who have cells of their own are never hidden: the name takes a gap, or else the ruler.
  private func row(for box: Rect, in area: Rect, on canvas: Canvas) -> Int {
    guard case .cells = viewport.zoom else { return box.y + (box.height - 1) / 2 }
    let free: Int? = [box.y - 1, box.maxY].first { (y: Int) -> Bool in
      (area.y..<area.maxY).contains(y)
        && (box.x..<box.maxX).allSatisfy { canvas[Point(x: $0, y: y)] == .blank }
    }
    return free ?? box.y - 1
  }

  /// A letter on a map keeps the colour of the sicker of its two dots behind it.
  private func colour(behind point: Point, in area: Rect) -> Colour? {
    guard case .map = viewport.zoom, theme.hasShades else { return nil }
    let row: Int = 2 * (point.y - area.y - viewport.vertical.cells.lowerBound)
    let column: Int = point.x - area.x - viewport.horizontal.cells.lowerBound
    func sickness(_ row: Int) -> Int {
      shaded.picture.index(row, column).map { shaded.blends[$0] }.map {
        $0.isEmpty ? -1 : $0[.sick]
      } ?? -1
    }
    return shaded.picture.index(
      sickness(row + 1) > sickness(row) ? row + 1 : row, column
    )
    .flatMap { MapColours(onLight: theme.profile.isLightBackground).colour(at: $0, of: shaded) }
  }
}
