import Epidemic
import Pictures

/// Where a diagram's boxes and arrows go on a grid of cells. Arrows may cross, but never share a stretch.
struct DiagramLayout {
  typealias Cell = SIMD2<Int>

  /// A box, from the top left cell of its border to the bottom right.
  struct Frame {
    var box: ModelDiagram.Box
    let low: Cell
    let high: Cell
    let details: [String]

    func holds(_ cell: Cell) -> Bool { all(cell .>= low .& cell .<= high) }
    func isCorner(_ cell: Cell) -> Bool { all(cell .== low .| cell .== high) }
  }

  private typealias Link = (arrow: ModelDiagram.Arrow, from: Frame, to: Frame)

  fileprivate(set) var frames: [Frame] = []
  /// Each from one border to the other, with the first cell of its label.
  private(set) var arrows: [(arrow: ModelDiagram.Arrow, hue: Hue, path: [Cell], label: Cell)] = []
  private let room: Cell
  /// A bit for a line across, and one for a line down. What may not be crossed has both.
  private var used: [Cell: Int] = [:]

  /// The fullest form that has room for every arrow, if any has. Only the most padded has details.
  static func fitting(_ diagram: ModelDiagram, in room: Cell) -> DiagramLayout? {
    for places in [.max, 7, 5].map(diagram.places) {
      for padding in [5, 4, 2] {
        if let layout = Self(diagram, at: places, in: room, padding: padding) { return layout }
      }
    }
    return nil
  }

  private init?(_ diagram: ModelDiagram, at places: [String: Cell], in room: Cell, padding: Int) {
    self.room = room
    let boxes = diagram.boxes.map { ($0, places[$0.name] ?? .zero, padding > 4 ? $0.details : []) }
    let count = places.values.reduce(Cell.zero, pointwiseMax) &+ 1
    var sizes = Array(
      repeating: Cell(7, 4 + boxes.reduce(0) { max($0, $1.2.count) }), count: count.x)
    var gaps = Array(repeating: 3, count: count.x - 1) + [0]
    for (box, place, details) in boxes {
      for line in details + [box.name] {
        sizes[place.x].x = max(sizes[place.x].x, line.columns + min(4, padding))
      }
      for arrow in diagram.arrows where [arrow.from, arrow.to].contains(box.name) {
        let isToNext = [arrow.from, arrow.to].contains { places[$0] == place &+ [1, 0] }
        if isToNext { gaps[place.x] = max(gaps[place.x], arrow.label.count + 2) }
      }
    }
    let spare = room &- [(sizes.map(\.x) + gaps).reduce(0, +), sizes[0].y * count.y]
    let air = pointwiseMin(spare / count, [8, 4])
    guard spare.x >= 0, air.y >= (padding > 4 ? 3 : 1) else { return nil }
    for (box, place, details) in boxes {
      let left = (0..<place.x).reduce(0) { $0 + sizes[$1].x + gaps[$1] }
      let low =
        (spare &- air &* (count &- 1) &+ 1) / 2 &+ air &* place &+ [left, sizes[0].y * place.y]
      let high = low &+ sizes[place.x] &- 1
      frames.append(Frame(box: box, low: low, high: high, details: details))
      for y in low.y...high.y { for x in low.x...high.x { used[[x, y]] = 3 } }
    }
    var links: [Link] = []
    for arrow in diagram.arrows {
      let ends = [arrow.from, arrow.to].compactMap { name in frames.first { $0.box.name == name } }
      guard ends.count == 2 else { return nil }
      links.append((arrow, ends[0], ends[1]))
    }
    // The shortest first, so that they are straight.
    links.sort { ($0.to.low &- $0.from.low).length < ($1.to.low &- $1.from.low).length }
    guard links.allSatisfy({ route($0) }) else { return nil }
  }

  /// An arrow goes straight to a row or a column, along it, and straight on. Part of that is inside the boxes.
  private mutating func route(_ link: Link) -> Bool {
    let ports: [Cell] = [[0, 0], [2, 0], [-2, 0], [0, 1]]
    let low = pointwiseMax(pointwiseMin(link.from.low, link.to.low) &- 4, .zero)
    let high = pointwiseMin(pointwiseMax(link.from.high, link.to.high) &+ 5, room)
    var choices: [(cost: Int, turns: [Cell])] = []
    for (one, two) in ports.flatMap({ one in ports.map { (one, $0) } }) {
      let start = (link.from.low &+ link.from.high) / 2 &+ one
      let end = (link.to.low &+ link.to.high) / 2 &+ two
      let ways =
        (low.y..<high.y).map { [start, [start.x, $0], [end.x, $0], end] }
        + (low.x..<high.x).map { [start, [$0, start.y], [$0, end.y], end] }
      choices += ways.map { turns in
        let length = (1...3).reduce(0) { $0 + (turns[$1] &- turns[$1 - 1]).length }
        let bends = turns.count { !link.from.holds($0) && !link.to.holds($0) }
        return (length + 8 * bends + 2 * (one.length + two.length), turns)
      }
    }
    choices.sort { $0.cost < $1.cost }
    return choices.contains { take($0.turns, link, crossing: false) }
      || choices.contains { take($0.turns, link, crossing: true) }
  }

  private mutating func take(_ turns: [Cell], _ link: Link, crossing: Bool) -> Bool {
    let path = turns.joinedUp
    guard let start = path.firstIndex(where: { !link.from.holds($0) }),
      let end = path[start...].firstIndex(where: link.to.holds),
      !link.from.isCorner(path[start - 1]), !link.to.isCorner(path[end]),
      path[end] &+ path[end - 2] == 2 &* path[end - 1]
    else { return false }
    var own: [Cell: Int] = [:]
    for index in start..<end {
      let way = path[index + 1] &- path[index - 1]
      let bits = index == end - 1 ? 3 : (way.x == 0 ? 0 : 1) + (way.y == 0 ? 0 : 2)
      guard bits > 0, used[path[index], default: 0] & (crossing ? bits : 3) == 0 else {
        return false
      }
      own[path[index]] = bits
    }
    let width = link.arrow.label.count
    for index in (start..<end).sorted(by: {
      abs(2 * $0 + 2 - start - end) < abs(2 * $1 + 2 - start - end)
    }) {
      let label = (0..<width).map { path[index] &+ [$0 - width / 2, 0] }
      guard label.allSatisfy({ (0..<room.x).contains($0.x) && used[$0] == nil && own[$0] != 3 })
      else { continue }
      used.merge(own.map { $0 } + label.map { ($0, 3) }, uniquingKeysWith: |)
      arrows.append(
        (link.arrow, link.from.box.hue, Array(path[start - 1...end]), label.first ?? .zero))
      return true
    }
    return false
  }
}

/// Keeps the last layout, since routing takes a while and counts do not change it.
package final class DiagramMemory {
  private var last: (rule: Rule, names: [String], room: SIMD2<Int>, layout: DiagramLayout?)?

  package init() {}

  func layout(of diagram: ModelDiagram, in room: SIMD2<Int>) -> DiagramLayout? {
    let names = diagram.boxes.map(\.name)
    if last?.rule != diagram.rule || last?.names != names || last?.room != room {
      last = (diagram.rule, names, room, .fitting(diagram, in: room))
    }
    for (index, box) in diagram.boxes.enumerated() { last?.layout?.frames[index].box = box }
    return last?.layout
  }
}

extension SIMD2<Int> {
  /// A cell is twice as high as it is wide.
  fileprivate var length: Int { abs(x) + 2 * abs(y) }
}

extension [SIMD2<Int>] {
  /// With every cell on the straight lines between them.
  var joinedUp: Self {
    reduce(into: [self[0]]) { path, turn in
      while let last = path.last, last != turn {
        path.append(last &+ (turn &- last).clamped(lowerBound: [-1, -1], upperBound: .one))
      }
    }
  }
}

extension String {
  /// As many as it takes on a terminal, where East Asian letters take two.
  var columns: Int { reduce(0) { $0 + ($1.isLetter && $1 >= "\u{2E80}" ? 2 : 1) } }
}

extension ModelDiagram {
  /// Each box's column and row. It stands to the right of all that lead to it, but for loops back. A row
  /// that would pass so many columns turns round and goes on below.
  fileprivate func places(inColumns most: Int) -> [String: SIMD2<Int>] {
    var order: [String] = []
    var depths: [String: Int] = [:]
    func visit(_ name: String, at depth: Int, avoiding behind: [String]) {
      guard !behind.contains(name), depths[name] ?? -1 < depth else { return }
      if depths.updateValue(depth, forKey: name) == nil { order.append(name) }
      for arrow in arrows where arrow.from == name && arrow.flow != nil {
        visit(arrow.to, at: depth + 1, avoiding: behind + [name])
      }
    }
    // From the newborns, who have no count.
    for box in boxes.filter({ $0.count == nil }) + boxes {
      let feeder = arrows.first { $0.to == box.name }.flatMap { depths[$0.from] }
      visit(box.name, at: feeder ?? 0, avoiding: order)
    }
    var places: [String: SIMD2<Int>] = [:]
    for band in 0...(depths.values.max() ?? 0) / most {
      let top = places.values.map { $0.y + 1 }.max() ?? 0
      for name in order {
        guard let depth = depths[name], depth / most == band else { continue }
        let x = band.isMultiple(of: 2) ? depth % most : most - 1 - depth % most
        places[name] = [x, top + places.values.count { $0.x == x && $0.y >= top }]
      }
    }
    return places
  }
}
