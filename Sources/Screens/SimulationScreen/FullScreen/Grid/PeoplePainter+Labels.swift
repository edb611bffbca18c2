import Epidemic
import Pictures
import Terminal
import Widgets

extension PeoplePainter {
  private static let intervals: [Int] = [1, 10, 100, 1_000, 10_000, 100_000].flatMap {
    [$0, 2 * $0, 5 * $0]
  }

  /// Row and column numbers, counted from 1, along the people in sight.
  func drawRulers(on canvas: inout Canvas) {
    let down = viewport.vertical
    let across = viewport.horizontal
    let isMap = viewport.zoom.halfRows == 1

    for (number, cells) in marks(along: down, cellsApart: isMap ? 3 : 1) {
      let label = String(number)
      let y = cells.lowerBound + (cells.count - 1) / 3
      write(label, x: across.cells.lowerBound - 1 - label.count, y: y, on: &canvas)
    }
    let digits = String(across.peopleInSight.upperBound).count
    var free = 0
    for (number, cells) in marks(along: across, cellsApart: digits + (isMap ? 2 : 1)) {
      let label = String(number)
      let x = cells.lowerBound + max(0, cells.count - label.count) / 2
      guard x >= free else { continue }
      write(label, x: x, y: down.cells.lowerBound - 1, on: &canvas)
      free = x + label.count + 1
    }
  }

  /// Round numbers, as many as can stand so far apart, and the cells of their people.
  private func marks(along axis: ViewportAxis, cellsApart: Int) -> [(
    number: Int, cells: Range<Int>
  )] {
    let people = axis.peopleInSight
    let cells = axis.cells.count
    let least = (cellsApart * people.count + cells - 1) / cells
    let interval = Self.intervals.first { $0 >= least } ?? least
    let first = (people.lowerBound / interval + 1) * interval
    var numbers = Array(stride(from: first, through: people.upperBound, by: interval))
    if people.lowerBound == 0 && interval > 2 || numbers.isEmpty {
      numbers.insert(people.lowerBound + 1, at: 0)
    }
    return numbers.map { ($0, axis.cells(of: axis.pixels(holding: $0 - 1..<$0))) }
  }

  private func write(_ label: String, x: Int, y: Int, on canvas: inout Canvas) {
    guard y < area.height, x + label.count <= area.width else { return }
    canvas.write(label, at: Point(x: area.x + x, y: area.y + y), style: theme.dim)
  }

  /// The subgroups' names: on their boxes on a map, and over them where each person has a cell.
  /// The largest come first, and no name touches another.
  func drawNames(on canvas: inout Canvas) {
    guard let boxes: SubgroupBoxes = viewport.layout.boxes else { return }
    let inSight: Block = viewport.blockInSight
    var taken: [Rect] = []
    let members = zip(boxes.all, boxes.subgroups.members).sorted { $0.0.size > $1.0.size }
    for (box, member) in members {
      guard case let block = box.block.clipped(to: inSight), !block.isEmpty else { continue }
      let cells = viewport.cells(of: block, from: area.origin).intersection(area)
      let names: [String] = [member.name, member.code?.uppercased()].compactMap { $0 }
      // With no code, the start of a name is better than none.
      let start: String? = cells.width >= 5 ? member.name.prefix(cells.width - 1) + "." : nil
      guard let name: String = names.first(where: { TextWidth.of($0) <= cells.width }) ?? start
      else { continue }
      let width: Int = TextWidth.of(name)
      let place = Rect(
        x: cells.x + (cells.width - width) / 2, y: row(for: cells, on: canvas),
        width: width, height: 1)
      guard place.intersection(area) == place, taken.allSatisfy({ $0.intersection(place).isEmpty })
      else { continue }
      taken.append(Rect(x: place.x - 1, y: place.y, width: width + 2, height: 1))
      write(name, at: place, on: &canvas)
    }
  }

  private func write(_ name: String, at place: Rect, on canvas: inout Canvas) {
    let grounds = (place.x..<place.maxX).map { colour(behind: Point(x: $0, y: place.y)) }
    let ink: Colour? = Colour.ink(on: grounds.compactMap { $0 })
    var used: Int = 0
    for letter in name.map(String.init) where used < grounds.count {
      let style: Style? = grounds[used].map {
        Style(foreground: theme.colour(ink ?? $0.contrasting), background: theme.colour($0))
      }
      canvas.write(letter, at: Point(x: place.x + used, y: place.y), style: style ?? theme.strong)
      used += TextWidth.of(letter)
    }
  }

  /// People who have cells of their own are never hidden: the name takes a gap, or else the ruler.
  private func row(for box: Rect, on canvas: Canvas) -> Int {
    guard case .cells = viewport.zoom else { return box.y + (box.height - 1) / 2 }
    let free: Int? = [box.y - 1, box.maxY].first { (y: Int) -> Bool in
      (area.y..<area.maxY).contains(y)
        && (box.x..<box.maxX).allSatisfy { canvas[Point(x: $0, y: y)] == .blank }
    }
    return free ?? box.y - 1
  }

  /// A letter on a map keeps the colour of the sicker of its two dots behind it.
  private func colour(behind point: Point) -> Colour? {
    guard case .map = viewport.zoom, theme.hasShades else { return nil }
    let row = 2 * (point.y - cells.y)
    let column = point.x - cells.x
    func sickness(_ row: Int) -> Int {
      let blend = shaded.picture.index(row, column).map { shaded.blends[$0] }
      return blend.map { $0.isEmpty ? -1 : $0[.sick] } ?? -1
    }
    return shaded.picture.index(sickness(row + 1) > sickness(row) ? row + 1 : row, column)
      .flatMap { map.colours.colour(at: $0, of: shaded) }
  }
}
