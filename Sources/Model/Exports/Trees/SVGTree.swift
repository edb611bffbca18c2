import Commands
import Epidemic
import Pictures

/// Who infected whom, as a 16:9 slide with a line for each case.
struct SVGTree {
  /// Past this many, ten lines would share a pixel.
  static let mostCases: Int = 5_000
  private static let frame: (left: Double, right: Double, top: Double, bottom: Double) = (
    130, 1_040, 124, 620
  )

  private let record: CaseRecord
  private let title: String
  private let layout: TreeLayout
  private let across: ChartAxis.Ruler
  private let pitch: Double

  init(of record: CaseRecord, title: String?) {
    (self.record, layout) = (record, TreeLayout(of: record))
    self.title = title ?? "Who infected whom, among \(record.layout.size.people)"
    across = ChartAxis("", upTo: Double(layout.lastStep)).ruler(intervals: 10)
    pitch = min(40, (Self.frame.bottom - Self.frame.top) / Double(max(1, record.count)))
  }

  var text: String {
    let note: String =
      "\(record.count.counting("case")) up to step \(record.step.grouped). "
      + "Each hangs from the case that infected it."
    let foot: [String] = across.ticks.flatMap { (tick: ChartAxis.Tick) -> [String] in
      let x: Double = x(Int(tick.value))
      return [
        SVG.line([(x, Self.frame.top), (x, Self.frame.bottom + 7)], .gridLine, width: 1),
        SVG.label(tick.label, x: x, y: Self.frame.bottom + 32, anchor: "middle"),
      ]
    }
    let name: String = SVG.label("Step", x: 585, y: 692, size: 22, colour: .ink, anchor: "middle")
    return SVG.slide(title: title, notes: [note], foot + [name] + links + cases + legend)
  }

  private func x(_ step: Int) -> Double {
    Self.frame.left + across.share(of: Double(step)) * (Self.frame.right - Self.frame.left)
  }

  private func y(_ row: Int) -> Double { Self.frame.top + pitch * (Double(row) + 0.5) }

  private var links: [String] {
    layout.lines.enumerated().compactMap { (row: Int, line: TreeLayout.Line) -> String? in
      let x: Double = x(line.own.caught)
      return line.sourceRow.map {
        SVG.line([(x, y($0)), (x, y(row))], .dimInk, width: max(0.4, min(1.5, pitch / 6)))
      }
    }
  }

  private var cases: [String] {
    let width: Double = max(0.2, min(8, 0.6 * pitch))
    return layout.lines.enumerated().flatMap { (row: Int, line: TreeLayout.Line) -> [String] in
      let (start, y): (Double, Double) = (x(line.own.caught), y(row))
      let onset: Double = x(line.sick?.lowerBound ?? line.end)
      var parts: [String] = []
      if onset > start {
        parts.append(SVG.line([(start, y), (onset, y)], Colour(.look(.exposed)), width: width))
      }
      if line.sick != nil {
        parts.append(
          SVG.line([(onset, y), (max(onset + 2, x(line.end)), y)], Colour(line.hue), width: width))
      }
      guard pitch >= 10 else { return parts }
      let size: Int = Int(min(18, 0.9 * pitch))
      return parts + [
        SVG.label(
          line.own.place.description, x: start - 6, y: y + 0.35 * Double(size), size: size,
          anchor: "end")
      ]
    }
  }

  private var legend: [String] {
    let hasExposed: Bool = layout.lines.contains { $0.own.sickFrom != $0.own.caught }
    let sick: [(String, Hue)] = record.variantNames.enumerated().map {
      (record.variantNames.count == 1 ? "sick" : $1, $0 == 0 ? .look(.sick) : .variant($0))
    }
    let keys: [(String, Hue)] = (hasExposed ? [("exposed", .look(.exposed))] : []) + sick
    return keys.enumerated().flatMap { (index: Int, key: (String, Hue)) -> [String] in
      let (x, y): (Double, Double) = (
        Self.frame.right + 28, Self.frame.top + 34 * Double(index) + 12
      )
      return [
        SVG.line([(x, y), (x + 30, y)], Colour(key.1), width: 8),
        SVG.label(key.0.shortened(to: 15), x: x + 42, y: y + 7, colour: .ink),
      ]
    }
  }
}
