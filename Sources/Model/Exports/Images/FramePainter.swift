import Commands
import Epidemic
import Pictures
import Platform

/// Paints the whole group as pixels, with its counts and its curve beside it. Each cell is a person
/// or, in a large group, a square of them.
struct FramePainter: Sendable {
  let window: PictureWindow
  private let cellSize: Int
  private let panel: SidePanel

  /// `ending` is the last moment that will be painted, which fixes the scales. The limits are for one
  /// side of the map.
  init(upTo ending: Snapshot, mostPixels: Int, mostCells: Int) {
    let layout = ending.status.layout
    let side = (max(layout.rows, layout.columns) + mostCells - 1) / mostCells
    window = PictureWindow(holding: layout, at: PictureScale(side)).used(as: .image)
    cellSize = mostPixels / max(window.width, window.height)
    let left = (window.width * cellSize + 1) & ~1
    panel = SidePanel(ending: ending, left: left, unit: mostPixels / 360)
  }

  /// Both are even, as video needs.
  var width: Int { panel.right }
  var height: Int { (max(window.height * cellSize, panel.leastHeight) + 1) & ~1 }

  /// Each in the top corner of its box, as large as fits.
  private func drawNames(on raster: inout Raster) {
    guard let boxes = panel.ending.status.layout.boxes else { return }
    for (box, member) in zip(boxes.all, boxes.subgroups.members) where box.size > 0 {
      let rows = window.scale.pixels(holding: box.block.rows)
      let columns = window.scale.pixels(holding: box.block.columns)
      let choices: [(name: String, dot: Int)] = [panel.unit, panel.unit / 2, (panel.unit + 2) / 3]
        .flatMap { dot in [member.name, member.code].compactMap { $0.map { ($0, dot) } } }
      guard
        let (name, dot) = choices.first(where: {
          (6 * $0.name.count + 1) * $0.dot <= columns.count * cellSize
            && 18 * $0.dot <= rows.count * cellSize
        })
      else { continue }
      let x = columns.lowerBound * cellSize
      let y = rows.lowerBound * cellSize
      raster.fill(x: x, y: y, width: (6 * name.count + 1) * dot, height: 9 * dot, with: .paper)
      raster.write(name, x: x + dot, y: y + dot, dot: dot, colour: .ink)
    }
  }

  var summary: String {
    let side = Int(window.scale.side)
    return "\(width) x \(height) pixels" + (side > 1 ? ", \((side * side).people) to a cell" : "")
  }

  func paint(_ picture: Picture, at moment: Status) -> Raster {
    var raster = Raster(width: width, height: height, colour: .paper)
    raster.draw(ShadedPicture(picture), side: cellSize, onLight: true, markSize: 3 * panel.unit)
    drawNames(on: &raster)
    panel.draw(moment, on: &raster)
    return raster
  }
}

/// What stands beside the map in a picture or a film: the step, the counts, which are also the
/// legend, and the curves so far.
struct SidePanel: Sendable {
  let ending: Snapshot
  let left: Int
  /// The side of a dot of text, in pixels.
  let unit: Int

  private var status: Status { ending.status }
  var right: Int { left + 280 * unit }
  var leastHeight: Int { (260 + 14 * status.ownCounts.count) * unit }

  func draw(_ moment: Status, on raster: inout Raster) {
    let x = left + 20 * unit
    raster.write("step " + moment.step.grouped, x: x, y: 14 * unit, dot: 2 * unit, colour: .ink)
    var y = 42 * unit
    func key(_ hue: Hue, _ name: String, count: String = "") {
      raster.fill(x: x, y: y - unit, width: 9 * unit, height: 9 * unit, with: Colour(hue))
      raster.write(name, x: x + 16 * unit, y: y, dot: unit, colour: .ink)
      raster.write(
        count, x: x + (max(170, 28 + 6 * (name.count + count.count)) - 6 * count.count) * unit,
        y: y, dot: unit, colour: .ink)
      y += 14 * unit
    }
    var shown = status
    shown.sample = moment.sample
    shown.ownCounts = moment.ownCounts
    for own in shown.legend {
      key(own.hue, (own.isPart ? "- " : "") + own.name, count: own.count.grouped)
    }
    for (index, variant) in status.variants.enumerated() {
      key(.variant(index + 1), "of the sick, " + variant.name)
    }
    drawCurves(upTo: moment.sample, top: y + 14 * unit, on: &raster)
  }

  private func drawCurves(upTo moment: StepCounts, top: Int, on raster: inout Raster) {
    // These two would often squeeze the outbreak flat, and the counts have them.
    let lines = status.looksInOrder.filter { $0 != .healthy && $0 != .vaccinated }
    let highest = ending.curve.flatMap { lines.map($0.census.count) }.max() ?? 0
    let up = ChartAxis("", upTo: Double(highest)).ruler(intervals: 4, isTerse: true)
    let across = ChartAxis("", upTo: Double(status.step)).ruler(intervals: 4, isTerse: true)
    let start = left + 50 * unit
    let end = right - 20 * unit
    let bottom = raster.height - 34 * unit
    func place(_ step: Double, _ value: Double) -> (x: Int, y: Int) {
      let x = start + Int(across.share(of: step) * Double(end - start))
      return (x, bottom - Int(up.share(of: value) * Double(bottom - top)))
    }
    func label(_ text: String, x: Int, y: Int) {
      raster.write(text, x: x, y: y, dot: unit, colour: .dimInk)
    }
    for tick in up.ticks {
      let y = place(0, tick.value).y
      raster.line(from: (start, y), to: (end, y), width: max(1, unit / 2), colour: .gridLine)
      label(tick.label, x: start - (6 * tick.label.count + 4) * unit, y: y - 3 * unit)
    }
    for tick in across.ticks {
      let x = place(tick.value, 0).x
      label(tick.label, x: x - 3 * tick.label.count * unit, y: bottom + 6 * unit)
    }
    label("step", x: (start + end) / 2 - 12 * unit, y: bottom + 19 * unit)
    if let capacity = status.capacity, status.rule.capacityFor == nil,
      up.range.contains(Double(capacity))
    {
      let y = place(0, Double(capacity)).y
      raster.line(from: (start, y), to: (end, y), width: unit, colour: .dimInk)
      label("capacity", x: end - 48 * unit, y: y - 10 * unit)
    }
    let samples = ending.curve.prefix { $0.step < moment.step } + [moment]
    for look in lines.filter({ $0 != .sick }) + [.sick] {
      let points = samples.map { place(Double($0.step), Double($0.census.count(of: look))) }
      for (from, to) in zip(points.prefix(1) + points, points) {
        raster.line(from: from, to: to, width: 2 * unit, colour: Colour(.look(look)))
      }
    }
  }
}

extension Export {
  /// The grid at one moment, as a PNG.
  static func image(of grid: GridReader) -> Content {
    let painter = FramePainter(upTo: grid.snapshot(of: []), mostPixels: 2_160, mostCells: 1_080)
    return { [picture = grid.picture(of: painter.window), moment = grid.status] file, _ in
      try file.write(painter.paint(picture, at: moment).png)
      return painter.summary
    }
  }
}

extension Raster {
  fileprivate var png: [UInt8] {
    func number(_ value: some BinaryInteger) -> [UInt8] {
      withUnsafeBytes(of: UInt32(value).bigEndian, Array.init)
    }
    func chunk(_ name: String, _ data: [UInt8]) -> [UInt8] {
      let body = Array(name.utf8) + data
      return number(data.count) + body + number(Zlib.checksum(of: body))
    }

    let noFilter: UInt8 = 0
    var rows: [UInt8] = []
    rows.reserveCapacity(height * (4 * width + 1))
    for row in 0..<height {
      rows.append(noFilter)
      pixels[row * width..<(row + 1) * width].withUnsafeBytes { rows += $0 }
    }
    let signature: [UInt8] = [0x89] + "PNG\r\n\u{1A}\n".utf8
    let eightBitsOfRGBA: [UInt8] = [8, 6, 0, 0, 0]
    return signature + chunk("IHDR", number(width) + number(height) + eightBitsOfRGBA)
      + chunk("IDAT", rows.withUnsafeBytes { Zlib.compress($0, effort: .usual) })
      + chunk("IEND", [])
  }
}
