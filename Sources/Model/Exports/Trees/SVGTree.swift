import Commands
import Epidemic
import Pictures

/// Who infected whom, as a 16:9 slide with a line for each case.
struct SVGTree {
  /// Past this many, ten lines would share a pixel.
  static let mostCases: Int = 5_000
  private let frame = (left: 130.0, right: 1_040.0, top: 124.0, bottom: 620.0)

  private let record: CaseRecord
  private let title: String
  private let layout: TreeLayout
  private let across: ChartAxis.Ruler
  private let pitch: Double

  init(of record: CaseRecord, title: String?) {
    self.record = record
    layout = TreeLayout(of: record)
    self.title = title ?? "Who infected whom, among \(record.layout.size.people)"
    across = ChartAxis("", upTo: Double(layout.lastStep)).ruler(intervals: 10)
    pitch = min(40, (frame.bottom - frame.top) / Double(max(1, record.count)))
  }

  var text: String {
    let note =
      "\(record.count.counting("case")) up to step \(record.step.grouped). "
      + "Each hangs from the case that infected it."
    let foot = across.ticks.flatMap { tick in
      let x = x(Int(tick.value))
      return [
        SVG.line([(x, frame.top), (x, frame.bottom + 7)], .gridLine, width: 1),
        SVG.label(tick.label, x: x, y: frame.bottom + 32, anchor: "middle"),
      ]
    }
    let name = SVG.title("Step", x: 585, y: 692)
    return SVG.slide(title: title, notes: [note], foot + [name] + links + cases + legend)
  }

  private func x(_ step: Int) -> Double {
    frame.left + across.share(of: Double(step)) * (frame.right - frame.left)
  }

  private func y(_ row: Int) -> Double { frame.top + pitch * (Double(row) + 0.5) }

  private var links: [String] {
    layout.lines.enumerated().compactMap { (row: Int, line: TreeLayout.Line) -> String? in
      let x = x(line.own.caught)
      return line.sourceRow.map {
        SVG.line([(x, y($0)), (x, y(row))], .dimInk, width: max(0.4, min(1.5, pitch / 6)))
      }
    }
  }

  private var cases: [String] {
    let width = max(0.2, min(8, 0.6 * pitch))
    return layout.lines.enumerated().flatMap { row, line in
      let start = x(line.own.caught)
      let y = y(row)
      let onset = x(line.sick?.lowerBound ?? line.end)
      var parts: [String] = []
      if onset > start {
        parts.append(SVG.line([(start, y), (onset, y)], Colour(.look(.exposed)), width: width))
      }
      if line.sick != nil {
        parts.append(
          SVG.line([(onset, y), (max(onset + 2, x(line.end)), y)], Colour(line.hue), width: width))
      }
      guard pitch >= 10 else { return parts }
      let size = Int(min(18, 0.9 * pitch))
      let name = line.own.place.description
      let foot = y + 0.35 * Double(size)
      return parts + [SVG.label(name, x: start - 6, y: foot, size: size, anchor: "end")]
    }
  }

  private var legend: [String] {
    let hasExposed = layout.lines.contains { $0.own.sickFrom != $0.own.caught }
    let sick: [(String, Hue)] = record.variantNames.enumerated().map {
      (record.variantNames.count == 1 ? "sick" : $1, $0 == 0 ? .look(.sick) : .variant($0))
    }
    let keys = (hasExposed ? [("exposed", Hue.look(.exposed))] : []) + sick
    return keys.enumerated().flatMap { (index: Int, key: (String, Hue)) -> [String] in
      let x = frame.right + 28
      let y = frame.top + 34 * Double(index) + 12
      return [
        SVG.line([(x, y), (x + 30, y)], Colour(key.1), width: 8),
        SVG.label(key.0.shortened(to: 15), x: x + 42, y: y + 7, colour: .ink),
      ]
    }
  }
}
