import Commands
import Epidemic
import Platform
import Runs

/// A file to be made from a run. Making the value is quick and happens on the run's own queue.
/// Writing it needs nothing more from the run, so any thread can do that while the run goes on.
package struct Export: Sendable {
  /// Writes what one format has captured, and returns a few words on it, such as `74 rows`.
  typealias Content = @Sendable (any FileWriter, ExportJob) throws -> String

  package let path: String
  private let isReplacing: Bool
  private let content: Content
  /// What the run left free when the export was asked for.
  private let memoryLimit: Int

  package init(
    to path: String, replacing: Bool, options: FigureOptions = FigureOptions(),
    shown: ChartChoice = ChartChoice(), of run: Run
  ) throws {
    self.path = path
    isReplacing = replacing
    memoryLimit = run.engine.spareMemory
    content = try Self.content(of: run, at: path, options: options, shown: shown)
  }

  private static func content(
    of run: Run, at path: String, options: FigureOptions, shown: ChartChoice
  ) throws -> Content {
    let format = try ExportFormat(of: path)
    let figure = ChartFormat(of: path)
    switch (options.subject, figure) {
    case (.cases, _):
      guard format == .csv, options.style == FigureStyle(), options.only == nil else {
        throw Refusal("what=cases is a table with no other option. Use: export FILE.csv what=cases")
      }
      return try cases(of: run, write: writeLineList)
    case (.tree, _), (.generations, _), (.model, _):
      guard let figure, options.only == nil, options.style.isLogarithmic != true,
        options.style.per == nil
      else {
        throw Refusal(
          "That is a figure, and takes only a title. End the name with .svg, .pdf or .png.")
      }
      guard options.subject == .model else {
        return try tree(of: run, as: figure, options: options)
      }
      let svg = try run.read { ModelDiagram(of: $0.status, r0: $0.r0) }.svg(title: options.title)
      return { file, job in
        try figure.write(svg: svg, to: file, monitor: job.monitor)
        return "the model's diagram"
      }
    case (let subject, let figure?) where subject == .chart || figure != .png:
      return chart(of: run, as: figure, options: options, shown: shown)
    case (.chart, _), (nil, _): break
    }
    guard options.subject == nil, options.style == FigureStyle(),
      options.only == nil || format == .csv
    else {
      throw Refusal(
        "Those options are for a chart: end the name with .svg or .pdf, or add what=chart to a .png. "
          + "A .csv takes 'only', and has a row for each step, so it takes no 'per'.")
    }
    return switch format {
    case .txt: try letters(of: run)
    case .csv: steps(of: ReplayableRun(of: run), only: options.only)
    case .gif: Film(of: run, encoding: .gif).write
    case .mp4: Film(of: run, encoding: .mp4).write
    case .png, .svg, .pdf: run.read(image)
    }
  }

  /// Writes the file whole or not at all, and returns the reply for the user.
  package func write(
    using files: any Files, threads: Int, monitor: WorkMonitor,
    warn: @escaping (String) -> Void = { _ in }
  ) throws -> String {
    let job = ExportJob(threads: threads, memoryLimit: memoryLimit, monitor: monitor, warn: warn)
    var summary = ""
    try files.write(path, replacing: isReplacing) { file in
      summary = try content(file, job)
      try monitor.report(1)
    }
    return "Wrote \(path): \(summary)."
  }
}

extension FileProblem {
  /// The refusal to write over a file, with the way round it.
  package static func explain(_ error: any Error, forcedBy command: String) -> any Error {
    guard case .exists = error as? FileProblem else { return error }
    return Refusal("\(error) Use another name, or \(command) to write over it.")
  }
}

/// The kinds of file that `export` writes. Each is named after its extension.
package enum ExportFormat: String, CaseIterable, Sendable {
  case txt, csv, svg, pdf, png, gif, mp4

  package init(of path: String) throws(Refusal) {
    let name = path.lowercased()
    guard let format = Self.allCases.first(where: { name.hasSuffix("." + $0.rawValue) }) else {
      throw Refusal(
        "Cannot tell what to export as \(path). End the name with .csv, .svg or .pdf for the curves or the cases, "
          + ".txt or .png for the grid, or .gif or .mp4 for a film.")
    }
    self = format
  }
}

/// What an export may use, and who is waiting for it.
package struct ExportJob {
  let threads: Int
  let memoryLimit: Int
  let monitor: WorkMonitor
  var warn: (String) -> Void = { _ in }

  package func replay(
    _ recording: ReplayableRun, every spacing: Int = 1, watching counts: [Metric] = [],
    visit: (GridReader) throws -> Void
  ) throws {
    try recording.replay(
      every: spacing, watching: counts, threads: threads, memoryLimit: memoryLimit,
      monitor: monitor, visit: visit)
  }
}

extension ExportJob {
  /// With what a run that is standing still leaves free.
  package init(beside run: Run, monitor: WorkMonitor) {
    self.init(
      threads: run.engine.lanes.count, memoryLimit: run.engine.spareMemory, monitor: monitor)
  }
}
