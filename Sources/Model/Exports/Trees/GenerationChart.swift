import Commands
import Epidemic
import Pictures

extension Chart {
  /// A bar for each generation of a run's cases.
  init(generationsOf record: CaseRecord) {
    let sizes: [Int] = record.generationSizes
    let ticks: [ChartAxis.Tick] = ChartAxis("", upTo: Double(sizes.count)).ruler(intervals: 6).ticks
    let bars: Series = Series(
      "cases", hue: .look(.sick), style: .bars,
      points: sizes.enumerated().map { Point(x: Double($0), y: Double($1)) })
    self.init(
      title: "\(record.count.counting("case")) by generation",
      notes: ["Up to step \(record.step.grouped). A first case is generation 0."],
      across: ChartAxis(
        "Generation", spanning: -0.5...Double(max(1, sizes.count)) - 0.5,
        ticks: ticks.filter { Int($0.value) < sizes.count }),
      panels: [Panel(up: ChartAxis("Cases", upTo: Double(sizes.max() ?? 0)), series: [bars])])
  }
}
