import Commands
import Epidemic
import Pictures

extension ModelDiagram {
  package typealias Ink = TextChart.Cell.Ink

  /// Calls `write` with each piece of text and its cell. With no room for every arrow it is a list.
  package func draw(
    in size: SIMD2<Int>, memory: DiagramMemory = DiagramMemory(),
    write: (String, SIMD2<Int>, Ink) -> Void
  ) {
    let notes = notes.flatMap { $0.wrapped(toCharacters: size.x - 2) }.prefix(size.y / 2)
    let rows = size.y - notes.count
    for (y, note) in zip(rows..., notes) { write(note, [1, y], .label) }
    guard let layout = memory.layout(of: self, in: [size.x, rows]) else {
      let heads = boxes.map { [$0.name, $0.count?.grouped ?? ""] }.aligned(names: 1)
      var lines = zip(heads, boxes.map { ways(from: $0).joined(separator: ", ") }).flatMap {
        ($0 + ($1.isEmpty ? "" : " -> " + $1)).wrapped(to: size.x - 2, indent: $0.count + 4) {
          String($0).columns
        }
      }
      if lines.count > rows, rows > 0 { lines[(rows - 1)...] = ["And more: see 'model'."] }
      for (y, line) in zip(0..<rows, lines) { write(line, [1, y], .label) }
      return
    }
    // By the way that a line comes in and goes out: right, down, left or up. Then its ends, and dashes.
    let pen = ["─╮ ╯", "╰│╯ ", " ╭─╰", "╭ ╮│", "├┬┤┴", "▶▼◀▲", "┄┆┄┆"].map { $0.map(String.init) }
    func trace(_ path: [SIMD2<Int>], in hue: Hue, as arrow: Arrow? = nil) {
      let ways = zip(path, path.dropFirst()).map {
        $1.x > $0.x ? 0 : $1.y > $0.y ? 1 : $1.x < $0.x ? 2 : 3
      }
      let rows = arrow == nil ? [3] + ways : [4] + ways.dropLast(2) + [5]
      for (cell, (row, way)) in zip(path, zip(rows, ways)) {
        let isDash = row == way && arrow != nil && arrow?.flow == nil
        write(pen[isDash ? 6 : row][way], cell, .line(hue))
      }
    }
    for frame in layout.frames {
      let right = [frame.low, [frame.high.x, frame.low.y], frame.high]
      trace((right + [[frame.low.x, frame.high.y], frame.low]).joinedUp, in: frame.box.hue)
      for (y, (text, ink)) in zip((frame.low.y + 1)..., frame.lines) {
        write(text, [(frame.low.x + frame.high.x + 1 - text.columns) / 2, y], ink)
      }
    }
    for (arrow, hue, path, label) in layout.arrows {
      trace(path, in: hue, as: arrow)
      if !arrow.label.isEmpty { write(arrow.label, label, .label) }
    }
  }

  /// The same in ASCII, to print.
  package var picture: [String] {
    var cells = Array(repeating: Array(repeating: " ", count: 160), count: 60)
    draw(in: [79, cells.count]) { text, cell, _ in
      for x in 0..<text.columns { cells[cell.y][cell.x + x] = x == 0 ? text : "" }
    }
    let lines = cells.map { TextChart.plainText(TextChart.cells($0.joined(), .label)) }
    return lines.filter { !$0.isEmpty }
  }

  /// A slide, on which it is as large as fits.
  func svg(title: String?) throws(Refusal) -> String {
    let layouts = [110, 150, 300].lazy.compactMap { DiagramLayout.fitting(self, in: [$0, $0 / 4]) }
    guard let layout = layouts.first else {
      throw Refusal("This model has too many arrows for a figure. 'model' lists them.")
    }
    let counts = "The counts are those of step \(status.step.grouped), with no one in two boxes."
    let notes = ([threshold, counts] + notes).flatMap { $0.wrapped(toCharacters: 106) }
    let all = layout.frames.flatMap { [$0.low, $0.high] } + layout.arrows.flatMap(\.path)
    let low = SIMD2<Double>(all.reduce(all[0], pointwiseMin))
    let high = SIMD2<Double>(all.reduce(all[0], pointwiseMax))
    let drop = 13 * Double(notes.count)
    let unit = min(20, (SIMD2(1_180, 275 - drop) / (high - low)).min())
    func point(_ cell: SIMD2<Int>, _ offset: SIMD2<Double> = .zero) -> (x: Double, y: Double) {
      let place = ((SIMD2(cell) - (low + high) / 2) * [1, 2] + offset) * unit
      return (640 + place.x, 385 + drop + place.y)
    }
    func label(_ text: String, at place: (x: Double, y: Double), _ ink: Ink) -> String {
      SVG.label(
        text, x: place.x, y: place.y + 0.6 * unit, size: Int(unit * (ink == .label ? 1.55 : 1.9)),
        colour: ink == .label ? .dimInk : .ink, anchor: "middle")
    }
    var parts: [String] = []
    for frame in layout.frames {
      let colour = Colour(ofLine: frame.box.hue)
      parts.append(SVG.frame(from: point(frame.low), to: point(frame.high), colour, unit: unit))
      for (row, (text, ink)) in frame.lines.enumerated() {
        let offset = frame.high &- frame.low &+ [0, 2 * row + 1 - frame.lines.count]
        parts.append(label(text, at: point(frame.low, SIMD2(offset) / [2, 1]), ink))
      }
    }
    for (arrow, hue, path, start) in layout.arrows {
      let end = path[path.count - 1]
      let back = SIMD2<Double>(path[path.count - 2] &- end)
      let side = SIMD2(back.y, back.x) * 0.55
      let line = path.dropLast().map { point($0) } + [point(end, back)]
      let head = [0.15 * back, 1.4 * back + side, 1.4 * back - side].map { point(end, $0) }
      let middle = point(start, [Double(arrow.label.count - 1) / 2, 0])
      let width = arrow.label.isEmpty ? 0 : unit * (0.8 * Double(arrow.label.count) + 1.3)
      parts += [
        SVG.line(line, Colour(ofLine: hue), dashes: arrow.flow == nil ? "8 7" : "none"),
        SVG.box(
          x: middle.x - width / 2, y: middle.y - unit, width: width, height: 2 * unit, .paper),
        SVG.shape(head, Colour(ofLine: hue), opacity: 1, edge: 0),
        label(arrow.label, at: middle, .label),
      ]
    }
    return SVG.slide(title: title ?? "The model", notes: notes, parts)
  }
}

extension DiagramLayout.Frame {
  fileprivate var lines: [(String, ModelDiagram.Ink)] {
    let count = box.count.map { $0.grouped.count < high.x - low.x ? $0.grouped : $0.abbreviated }
    return [(box.name, .line(box.hue))] + (count.map { [($0, .strong)] } ?? [])
      + details.map { ($0, .label) }
  }
}
