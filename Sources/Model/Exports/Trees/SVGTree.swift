import Commands
import Epidemic
import Pictures

/// Who infected whom, as a 16:9 slide with a line for each case.
struct SVGTree {
  /// Past this many, ten lines would share a pixel.
  static let mostCases: Int = 5_000

  private let layout: TreeLayout
  private let slide: SVGChart
  private let pitch: Double

  init(of record: CaseRecord, title: String?) {
    layout = TreeLayout(of: record)
    let note =
      "\(record.count.counting("case")) up to step \(record.step.grouped). "
      + "Each hangs from the case that infected it."
    let chart = Chart(
      title: title ?? "Who infected whom, among \(record.layout.size.people)", notes: [note],
      across: ChartAxis(.step(), upTo: Double(layout.lastStep)), panels: [])
    let names = record.variantNames.count == 1 ? ["sick"] : record.variantNames
    let sick = names.enumerated().map { (Hue.sick(ofVariant: $0), $1) }
    let hasExposed = layout.lines.contains { $0.own.sickFrom != $0.own.caught }
    slide = SVGChart(chart, keys: (hasExposed ? [(Hue.look(.exposed), "exposed")] : []) + sick)
    pitch = min(40, (slide.bottom - slide.top) / Double(max(1, record.count)))
  }

  var text: String {
    let grid = slide.across.ticks.map { slide.x($0.value) }.map {
      SVG.line([($0, slide.top), ($0, slide.bottom)], .gridLine, width: 1)
    }
    return slide.text(around: grid + links + cases)
  }

  private func x(_ step: Int) -> Double { slide.x(Double(step)) }
  private func y(_ row: Int) -> Double { slide.top + pitch * (Double(row) + 0.5) }

  private var links: [String] {
    layout.lines.enumerated().compactMap { row, line in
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
}
