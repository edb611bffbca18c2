import Commands
import Epidemic
import Pictures

/// What stands beside the map in a picture or a film: the step, the counts, which are also the
/// legend, and the curves so far.
struct SidePanel: Sendable {
  /// The side of a dot of text, in pixels.
  let unit: Int
  private let left: Int
  private let status: Status
  private let curve: [StepCounts]
  private let lines: [DisplayState]
  private let up: ChartAxis.Ruler
  private let across: ChartAxis.Ruler

  init(of ending: Snapshot, left: Int, unit: Int) {
    (status, curve, self.left, self.unit) = (ending.status, ending.curve, left, unit)
    // These two would often squeeze the outbreak flat, and the counts have them.
    let lines: [DisplayState] = status.looksInOrder.filter { $0 != .healthy && $0 != .vaccinated }
    let highest: Int = curve.map { lines.map($0.census.count).max() ?? 0 }.max() ?? 0
    self.lines = lines
    up = ChartAxis("", upTo: Double(highest)).ruler(intervals: 4, isTerse: true)
    across = ChartAxis("", upTo: Double(status.step)).ruler(intervals: 4, isTerse: true)
  }

  var right: Int { left + 280 * unit }
  var leastHeight: Int { 260 * unit }

  func draw(_ moment: StepCounts, on raster: inout Raster) {
    let x: Int = left + 20 * unit
    raster.write("step " + moment.step.grouped, x: x, y: 14 * unit, dot: 2 * unit, colour: .ink)
    var y: Int = 42 * unit
    for look in status.looksInOrder {
      let count: String = moment.census.count(of: look).grouped
      raster.fill(x: x, y: y - unit, width: 9 * unit, height: 9 * unit, with: Colour(.look(look)))
      raster.write(look.name, x: x + 16 * unit, y: y, dot: unit, colour: .ink)
      raster.write(count, x: x + (170 - 6 * count.count) * unit, y: y, dot: unit, colour: .ink)
      y += 14 * unit
    }
    for (index, variant) in status.variants.enumerated() {
      raster.fill(
        x: x, y: y - unit, width: 9 * unit, height: 9 * unit, with: Colour(.variant(index + 1)))
      raster.write("of the sick, " + variant.name, x: x + 16 * unit, y: y, dot: unit, colour: .ink)
      y += 14 * unit
    }
    drawCurves(upTo: moment, top: y + 14 * unit, on: &raster)
  }

  private func drawCurves(upTo moment: StepCounts, top: Int, on raster: inout Raster) {
    let (start, end, bottom) = (left + 50 * unit, right - 20 * unit, raster.height - 34 * unit)
    func place(_ step: Double, _ value: Double) -> (x: Int, y: Int) {
      (
        start + Int(across.share(of: step) * Double(end - start)),
        bottom - Int(up.share(of: value) * Double(bottom - top))
      )
    }
    for tick in up.ticks {
      let y: Int = place(0, tick.value).y
      raster.line(from: (start, y), to: (end, y), width: max(1, unit / 2), colour: .gridLine)
      raster.write(
        tick.label, x: start - (6 * tick.label.count + 4) * unit, y: y - 3 * unit, dot: unit,
        colour: .dimInk)
    }
    for tick in across.ticks {
      raster.write(
        tick.label, x: place(tick.value, 0).x - 3 * tick.label.count * unit, y: bottom + 6 * unit,
        dot: unit, colour: .dimInk)
    }
    raster.write(
      "step", x: (start + end) / 2 - 12 * unit, y: bottom + 19 * unit, dot: unit, colour: .dimInk)
    if let capacity: Int = status.capacity, status.rule.capacityFor == nil,
      up.range.contains(Double(capacity))
    {
      let y: Int = place(0, Double(capacity)).y
      raster.line(from: (start, y), to: (end, y), width: unit, colour: .dimInk)
      raster.write("capacity", x: end - 48 * unit, y: y - 10 * unit, dot: unit, colour: .dimInk)
    }
    let samples: [StepCounts] = curve.prefix { $0.step < moment.step } + [moment]
    for look in lines.filter({ $0 != .sick }) + [.sick] {
      let points: [(x: Int, y: Int)] = samples.map {
        place(Double($0.step), Double($0.census.count(of: look)))
      }
      for (from, to) in zip(points.prefix(1) + points, points) {
        raster.line(from: from, to: to, width: 2 * unit, colour: Colour(.look(look)))
      }
    }
  }
}
