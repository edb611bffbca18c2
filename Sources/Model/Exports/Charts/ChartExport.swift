import Commands
import Epidemic
import Platform
import Runs

extension Export {
  static func chart(of run: Run, as format: ChartFormat, options: FigureOptions, shown: ChartChoice)
    -> Content
  {
    var comparisons = run.comparisons
    comparisons.ahead = []
    let captured = RunChart(
      run.read { $0.snapshot(of: []) }, comparisons: comparisons,
      names: RunNames(of: run.journal, in: comparisons), curves: options.only ?? shown.curves,
      isLogarithmic: options.style.isLogarithmic ?? shown.isLogarithmic)
    let recording = ReplayableRun(of: run)
    let status = recording.status
    return { file, job in
      var curves = captured
      if case let areas = curves.curves.filter(\.isArea), !areas.isEmpty {
        try curves.comparisons.record(
          areas[0], lanes: Lanes(count: job.threads), memoryLimit: job.memoryLimit,
          monitor: job.monitor)
        try job.replay(recording, every: .max, watching: areas) {
          curves.snapshot.areaCurves = $0.areaCurves
        }
      }
      curves.span = TimeSpan(options.style.per, stepsInYear: status.rule.year)
      let samples = curves.snapshot.curve
      if let span = curves.span, curves.showsWhatIsNew {
        guard status.step >= span.steps || !status.canAdvance else {
          throw Refusal(
            "New cases are summed by \(span.name), and the run has yet to finish its first. Take more steps, or leave out per=."
          )
        }
        curves.samplesForSums = try span.samples(
          for: curves.curves, of: recording, having: samples, as: job)
      }
      var chart = curves.chart.styled(options.style, stepsInYear: status.rule.year)
      chart.notes = RunCaption(run: recording, spacing: samples.spacing).lines
      try format.write(chart, to: file, monitor: job.monitor)
      return "the curves to step \(status.step.grouped)"
        + (chart.panels.contains(where: \.up.isLogarithmic) ? ", on a log scale" : "")
        + (curves.otherRuns.isEmpty ? "" : ", with \(curves.otherRuns.listed(joinedBy: "and"))")
    }
  }
}

/// The lines under an exported chart's title: how the run went, and all that it started with.
struct RunCaption {
  /// About two lines of a figure.
  private static let longest: Int = 190

  let run: ReplayableRun
  /// How many steps apart its curves' points are.
  var spacing: Int = 1

  var lines: [String] {
    let status = run.status
    let soFar = status.canAdvance ? " so far" : ""
    let peak = "\(status.peak.sick.grouped) sick in all, at step \(status.peak.step.grouped)"
    var first = status.totalCases > 0 ? "Peak\(soFar): \(peak)." : "No cases\(soFar)."
    first += " InfectionFactor \(status.startingRule.infectionFactor.grouped), "
    first += run.journal.engine == .equations ? "by the equations" : "seed \(status.seed)"
    first += run.journal.engine == .counts ? " with the counts engine." : "."
    if let r0 = status.otherR0 { first += " R0 in force at the end: \(r0)." }
    if spacing > 1 { first += " Drawn from 1 step in \(spacing.grouped)." }
    return [first] + Self.line("Starting settings", of: settings, apartBy: ", ")
      + Self.line("Model", of: status.rule.model.lines.map(\.text), apartBy: "; ")
      + Self.line("At the start", of: opening, apartBy: "; ")
  }

  private var settings: [String] {
    let rule = run.status.startingRule
    guard rule.mixing == .wellMixed else { return Setting.changed(in: rule) }
    return ["well-mixed"] + Setting.changed(in: RuleChange.mixing(.grid).applied(to: rule))
  }

  /// Later edits are marks on the chart, and so are the firings of plans.
  private var opening: [String] {
    let events = run.journal.past.prefix { $0.happenedAt == 0 }
      .map { run.journal.asTyped($0).event }.filter { !$0.isMessage }
    let world =
      (run.journal.layout.subgroups.map { [$0.summary] } ?? [])
      + (run.journal.startingRule.meets == nil ? [] : ["a table of who meets whom"])
    return world + events.map(\.text)
  }

  /// As many parts as fit, and how many do not.
  private static func line(_ heading: String, of parts: [String], apartBy gap: String) -> [String] {
    var shown: [String] = []
    var room = longest
    for part in parts.lazy.map({ $0.shortened(to: 80) }) {
      room -= part.count + gap.count
      guard room >= 0 else { break }
      shown.append(part)
    }
    if shown.count < parts.count { shown.append("and \((parts.count - shown.count).grouped) more") }
    return shown.isEmpty ? [] : ["\(heading): \(shown.joined(separator: gap))."]
  }
}

/// The kinds of file that a chart can be. PDF and PNG are made from the SVG by rsvg-convert, which
/// never sees the file's name.
package enum ChartFormat: String, CaseIterable, Sendable {
  case svg, pdf, png

  private static let converter: String = "rsvg-convert"

  /// By the extension, in any letter case.
  package init?(of path: String) {
    self.init(rawValue: (try? ExportFormat(of: path))?.rawValue ?? "")
  }

  /// Refuses now what would fail for want of rsvg-convert after long work.
  package func checkIsAvailable(monitor: WorkMonitor) throws {
    guard self != .svg else { return }
    try startConverter(["--version"], monitor: monitor).finish()
  }

  package func write(_ chart: Chart, to file: any FileWriter, monitor: WorkMonitor) throws {
    try write(svg: SVGChart(chart).text, to: file, monitor: monitor)
  }

  func write(svg text: String, to file: any FileWriter, monitor: WorkMonitor) throws {
    let svg = Array(text.utf8)
    guard self != .svg else { return try file.write(svg) }
    // 1920 × 1080, to fill a slide.
    let size = self == .png ? ["--zoom", "1.5"] : []
    let converter = try startConverter(["--format", rawValue] + size, monitor: monitor)
    try converter.send(svg)
    try converter.finish(into: file)
  }

  private func startConverter(_ arguments: [String], monitor: WorkMonitor) throws -> ChildProcess {
    try ChildProcess(
      Self.converter, arguments: arguments,
      ifMissing:
        "\(rawValue.uppercased()) charts need \(Self.converter), which was not found. Install it "
        + "with `sudo apt install librsvg2-bin` or `brew install librsvg`, or use .svg.",
      checkCancellation: monitor.check)
  }
}
