import Commands
import Epidemic
import Exports
import Platform

/// `contagion report`: the summary of a sweep that has already been made.
package struct SweepReport: Sendable {
  static let largestFile: Int = 1_000_000_000

  private let flags: Options
  private let files: any Files
  private let output: SweepOutput

  package init(_ flags: Options, files: any Files, output: SweepOutput) throws(Refusal) {
    (self.flags, self.files, self.output) = (flags, files, output)
    try OutputFiles.checkIsChart(flags.sweep.plot)
    try OutputFiles.checkFilesDiffer(flags, in: files)
  }

  package func run(monitor: WorkMonitor) throws {
    var pool: MergedResults = MergedResults()
    for path in flags.files {
      let bytes: [UInt8] = try files.read(path, atMost: Self.largestFile)
      do {
        try pool.add(bytes, measure: flags.sweep.measureInForce, monitor: monitor)
      } catch let refusal as Refusal {
        throw Refusal("\(path): \(refusal)")
      }
    }
    let summary: Summary = try pool.summary(isOnlyTookOff: flags.sweep.isOnlyTookOff)
    let warnings: [String] =
      flags.sweep.warnings(measuring: summary.measure) + pool.warnings(for: summary.combinations)
    (warnings + summary.warnings).forEach(output.warn)
    if !flags.isJSON {
      output.print(overview(of: summary, from: flags.files))
      summary.lines(width: output.width, isASCII: output.isASCII).forEach(output.print)
    }
    if let path: String = flags.sweep.plot { try plot(summary, in: path, monitor: monitor) }
    guard flags.isJSON else { return }
    let source: Summary.Members = [("files", .array(flags.files.map(JSON.string)))]
    output.emit(summary.json(source: source).text + "\n")
  }

  private func overview(of summary: Summary, from names: [String]) -> String {
    "\(summary.runCount.counting("run")) from \(names.count == 1 ? names[0] : names.count.counting("file"))."
  }

  private func plot(_ summary: Summary, in path: String, monitor: WorkMonitor) throws {
    try summary.checkChartIsLegible()
    let chart: Chart = summary.chart(
      source: overview(of: summary, from: flags.files.map(\.withoutFolder)))
    try OutputFiles(in: files, isForced: flags.isForced).write([path]) { writers in
      for file in writers.values {
        try ChartFormat(of: path)?.write(
          chart.styled(flags.sweep.style), to: file, monitor: monitor)
      }
    }
    output.print("Wrote \(path): the plot of \(summary.measure).")
  }
}
