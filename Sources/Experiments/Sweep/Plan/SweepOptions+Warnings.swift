import Commands
import Exports

extension SweepOptions {
  /// About flags that would change nothing.
  func warnings(measuring measure: String) -> [String] {
    var warnings: [String] = []
    if followed != nil, curves.isEmpty, !summarisesFollowed {
      warnings.append("--of changes nothing here. It chooses what a sweep's --curves follow.")
    }
    let hasCurveChart: Bool = curves.contains { ChartFormat(of: $0) != nil }
    if style != FigureStyle(), plot == nil, !hasCurveChart {
      warnings.append("--title, --log and --per change only figures. Add one with --plot FILE.")
    } else if style.per != nil, !hasCurveChart, !MeasureWords(measure).isTime {
      warnings.append(
        "--per changes nothing, since the plot has no time axis. It is for --curves, or "
          + "--measure steps or peak_step.")
    }
    return warnings
  }
}
