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
        try pool.add(bytes, measure: flags.sweep.measure ?? "total_cases", monitor: monitor)
      } catch let refusal as Refusal {
        throw Refusal("\(path): \(refusal)")
      }
    }
    let summary: Summary = try pool.summary()
    let warnings: [String] = pool.warnings(for: summary.combinations)
    warnings.forEach(output.warn)
    let origin: String =
      flags.files.count == 1 ? flags.files[0] : flags.files.count.counting("file")
    let overview: String = "\(summary.runCount.counting("run")) from \(origin)."
    output.print(overview)
    summary.lines(width: output.width, isASCII: output.isASCII).forEach(output.print)

    guard let path: String = flags.sweep.plot else { return }
    try summary.checkChartIsLegible()
    try OutputFiles(in: files, isForced: flags.isForced).write([path]) { writers in
      for file in writers.values {
        try ChartFormat(of: path)?.write(
          summary.chart(source: overview), to: file, monitor: monitor)
      }
    }
    output.print("Wrote \(path): the plot of \(summary.measure).")
  }
}
