import Commands
import Epidemic
import Platform
import Runs

/// The counts at every step, as CSV. They come from a replay, as a run keeps only a thinned curve.
struct StepTable: ExportContent {
  private let recording: ReplayableRun
  private let columns: [Curve]

  init(recording: ReplayableRun, only: [Curve]?) {
    let usual: [Curve] =
      Health.allCases.map { .state(DisplayState($0)) } + [.newCases]
      + (recording.status.usesIsolation ? [.state(.isolated)] : [])
      + (recording.status.usesBirths ? [.totalDead] : [])
    (self.recording, columns) = (recording, only ?? usual)
  }

  func write(to file: any FileWriter, as job: ExportJob) throws -> String {
    try file.write(CSV.line(["step"] + columns.map(\.name)))
    try job.replay(recording) { grid in
      let sample = grid.sample
      let cells: [String] = try columns.map { column in
        if let count: Count = column.count {
          return String(try grid.value(of: count, monitor: job.monitor))
        }
        return column.value(in: sample).map { Int(($0 * 1_000).rounded()).decimal(places: 3) } ?? ""
      }
      try file.write(CSV.line([String(sample.step)] + cells))
    }
    return (recording.status.step + 1).counting("row")
  }
}
