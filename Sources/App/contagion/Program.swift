import Commands
import Fitting
import Observations
import Platform
import Scenarios
import Sweep
import Terminal

/// Flags in, and the right mode started.
@MainActor
enum Program {
  /// Kept alive until the process exits.
  private static var simulator: InteractiveApp?

  static func launch(arguments: [String]) {
    Signals.endAtOnceOnCrash()
    // On Linux the Swift runtime finds even the program's name through /proc.
    guard !arguments.isEmpty else {
      Exit.failed.now(saying: "Cannot read the command line. Mount /proc, and try again.")
    }
    let part = ScenarioBatch.part(in: arguments.dropFirst().first)
    let words = Array(arguments.dropFirst(part == nil ? 1 : 2))
    let invocation = checkingUsage { try Invocation(arguments: words, isFile: DiskFiles().isFile) }
    // What there is to say of the flags, a batch has said before it starts its parts.
    func warn(_ text: String) {
      if part == nil { StandardOutput().printError("warning: " + text) }
    }
    var context = ResolvedOptions(options: invocation.options)

    do {
      if invocation.question == nil, invocation.mode != .examples, !invocation.mode.readsTables {
        try context.checkMachine(warn: warn)
        try context.readTables(warn: warn)
      }
      let flags = context.options
      switch (invocation.question, invocation.mode) {
      case (.help, _): finish(printing: Usage.lines)
      case (.version, _): finish(printing: ["contagion \(Invocation.version)"])
      case (nil, .examples): finish(printing: Lesson.listing)
      case (nil, .data):
        try flags.data.checkCount(among: [])
        let data = try DataSet(listing: flags.files[0], in: context.files, options: flags.data)
        data.warnings.forEach(warn)
        finish(printing: flags.isJSON ? [data.json.text] : data.lines)
      case (nil, .run) where part == nil && flags.scenarioNames.count > 1:
        let output = StandardOutput(ascii: flags.isASCII)
        BatchWork.start(
          explainedBy: context.budget, ScenarioBatch(flags: flags, output: output).run)
      case (nil, .run): ScenarioRun.start(file: part ?? 0, of: context)
      case (nil, .sweep):
        let plan = checkingUsage { try SweepPlan(flags, files: context.files) }
        try BatchWork.start(explainedBy: context.budget, Sweep(plan, at: Workbench(context)).run)
      case (nil, .fit):
        let request = checkingUsage { try FitRequest(flags, files: context.files) }
        try BatchWork.start(explainedBy: context.budget, Fit(request, at: Workbench(context)).run)
      case (nil, .report):
        let report = checkingUsage { try SweepReport(at: Workbench(context)) }
        BatchWork.start(explainedBy: context.budget, report.run)
      case (nil, .interactive): simulator = try InteractiveApp(context)
      }
    } catch {
      Exit.failed.now(saying: context.budget.explain(error))
    }
  }

  private static func finish(printing lines: [String]) -> Never {
    lines.forEach(StandardOutput().print)
    Exit.done.now()
  }
}
