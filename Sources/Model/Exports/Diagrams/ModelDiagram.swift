import Commands
import Epidemic
import Pictures

/// A run's model as boxes and arrows. The text of `model`, the screen and the figure all show this.
package struct ModelDiagram: Sendable {
  /// A state in play, a pool or a vector, or else the newborns.
  struct Box {
    let name: String
    var hue: Hue = .neutral
    var count: Int? = nil
    var state: State? = nil
    var stock: Stock? = nil
    /// What it adds to R0.
    var cases: String? = nil

    var lasts: String? { (state?.lasts ?? stock?.lasts)?.value.asFigure }
    var details: [String] {
      let spreads = state.flatMap { $0.spreads == ($0.look == .sick ? 1 : 0) ? nil : $0.spreads }
      return [
        lasts.map { "lasts " + $0 }, spreads.map { "spreads x" + $0.asFigure },
        cases.map { "R0 +" + $0 },
      ].compactMap { $0 }
    }
  }

  struct Arrow {
    let from: String
    let to: String
    let label: String
    /// How many go along it in a step. `nil` where it is only the infection that does.
    var flow: Term? = nil
  }

  typealias Term = (rate: Double, of: String)

  let status: Status
  let r0: Double?
  var rule: Rule { status.rule }
  private(set) var boxes: [Box] = []
  private(set) var arrows: [Arrow] = []
  private let table: StateTable

  package init(of status: Status, r0: R0? = nil) {
    self.status = status
    self.r0 = r0?.value
    table = status.rule.stateTable
    let legend = status.legend
    for key in legend where key.look != .isolated {
      // A box leaves out the own states that its look includes.
      let parts = legend.filter { $0.isPart && $0.look?.name == key.name }
      var box = Box(name: key.name, hue: key.hue, count: parts.reduce(key.count) { $0 - $1.count })
      box.cases = r0?.parts.first { $0.name == key.name && $0.cases > 0 }?.cases.text
      box.stock = table.stocks.first { $0.name == key.name }
      if let number = table.number(of: key.name) {
        let isUsed = number == 0 || table.inPlay.contains(number) || parts.isEmpty || box.count != 0
        guard isUsed, table.rows[number].lasts != 0 else { continue }
        box.state = table.rows[number]
        addWaysOut(of: number)
      }
      boxes.append(box)
    }
    for (index, stock) in table.stocks.enumerated() {
      for state in boxes.compactMap(\.state) {
        if table.feeds(table.number(of: state.name) ?? 0)[index] > 0 {
          arrows.append(Arrow(from: state.name, to: stock.name, label: ""))
        }
        if state.catches > 0 {
          arrows.append(Arrow(from: stock.name, to: state.name, label: "infects"))
        }
      }
    }
    guard let lifespan = rule.lifespan else { return }
    // With a space, which no state's name has.
    boxes.append(Box(name: "newly born"))
    add("newly born", table.exits[0].isEmpty ? [0: 1] : leaving(0), (1 / Double(lifespan), "N"))
  }

  /// What boxes and arrows cannot show.
  var notes: [String] {
    let passed = table.own.filter { $0.lasts == 0 }.map(\.name).listed(joinedBy: "and")
    return [
      rule.modelProblem(moved: nil).map { "Not whole yet: \($0.refusal)" },
      passed.isEmpty ? nil : "People pass through \(passed) in no time.",
      table.stocks.contains { $0.kind == .vector }
        ? "Only the vectors that can infect are counted." : nil,
      rule.lifespan.map { "In a step, 1 in \($0.grouped) of every state give way to newborns." },
    ].compactMap { $0 }
  }

  /// Such as `dead 2%`.
  func ways(from box: Box) -> [String] {
    arrows.filter { $0.from == box.name }.map {
      guard $0.flow == nil else { return ($0.to + " " + $0.label).cleaned }
      return (box.state?.sheds.contains($0.to) == true ? "sheds " : "infects ") + $0.to
    }
  }

  private mutating func addWaysOut(of number: Int) {
    let state = table.rows[number]
    let name = state.name
    if state.catches > 0 {
      let label = state.catches == 1 ? nil : "x" + state.catches.asFigure
      add(name, entering(table.caught), (state.catches, "F " + name), label)
    } else if !rule.escapes.isEmpty, [.recovered, .vaccinated].contains(state.look) {
      add(name, entering(table.caught), (0, name), "by variants")
    }
    if let lasts = state.lasts { add(name, leaving(number), (1 / lasts.value, name)) }
    for leak in table.leaks[number] {
      let label = (100 * leak.rate).asFigure + "% a step"
      if let to = leak.to { add(name, entering(to), (leak.rate, name), label) }
    }
  }

  /// The shares in which people come to rest, since no one stays in a state that lasts 0.
  private func entering(_ state: Int) -> [Int: Double] {
    table.rows[state].lasts == 0 ? leaving(state) : [state: 1]
  }

  private func leaving(_ state: Int) -> [Int: Double] {
    var left = 1.0
    return table.exits[state].reduce(into: [:]) { shares, exit in
      shares.merge(
        entering(exit.to).mapValues { $0 * left * exit.chance.value }, uniquingKeysWith: +)
      left *= 1 - exit.chance.value
    }
  }

  /// The largest share first. One of 0% counts only if a scaling lets some go that way.
  private mutating func add(
    _ from: String, _ shares: [Int: Double], _ flow: Term, _ label: String? = nil
  ) {
    for (to, share) in shares.sorted(by: { ($1.value, $0.key) < ($0.value, $1.key) })
    where share > 0 || table.inPlay.contains(to) {
      let part = share < 1 - 1e-12 ? (100 * share).asFigure + "%" : nil
      let words = [label, part].compactMap { $0 }.joined(separator: ", ")
      let own = (flow.rate * share, flow.of)
      arrows.append(Arrow(from: from, to: table.rows[to].name, label: words, flow: own))
    }
  }
}

extension Double {
  /// To three decimals, or to three figures where that is finer.
  var asFigure: String {
    let places = (3..<12).first { self * Double(Int.powerOfTen($0)) >= 100 } ?? 12
    return Int((self * Double(Int.powerOfTen(places))).rounded()).decimal(places: places)
  }
}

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
