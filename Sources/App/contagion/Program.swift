import Commands
import Platform
import Scenarios
import Terminal

/// Flags in, and the right mode started.
@MainActor
enum Program {
  /// Kept alive until the process exits.
  private static var simulator: InteractiveApp?

  static func launch(arguments: [String]) {
    CrashSignals.endAtOnce()
    // On Linux the Swift runtime finds even the program's name through /proc.
    guard !arguments.isEmpty else {
      Exit.failed.now(saying: "Cannot read the command line. Mount /proc, and try again.")
    }
    let invocation: Invocation
    do {
      invocation = try Invocation(arguments: Array(arguments.dropFirst()), isFile: isFile)
    } catch {
      Exit.badUsage.now(saying: error.description)
    }
    var context = ResolvedOptions(options: invocation.options)
    for warning in context.options.warnings { StandardOutput().printError("warning: " + warning) }
    do {
      if invocation.question == nil, invocation.mode != .examples, !invocation.mode.readsTables {
        try context.checkMachine { StandardOutput().printError("warning: " + $0) }
        try context.readTables { StandardOutput().printError("warning: " + $0) }
      }
      switch (invocation.question, invocation.mode) {
      case (.help, _): finish(printing: Usage.lines)
      case (.version, _): finish(printing: ["contagion \(Invocation.version)"])
      case (nil, .examples): finish(printing: Lesson.listing)
      case (nil, .data): finish(printing: try DataRun.lines(context))
      case (nil, .run): ScenarioBatch.start(context)
      case (nil, .sweep): try ExperimentRun.startSweep(context)
      case (nil, .fit): try ExperimentRun.startFit(context)
      case (nil, .report): ExperimentRun.startReport(context)
      case (nil, .interactive): simulator = try InteractiveApp(context)
      }
    } catch {
      Exit.failed.now(saying: context.budget.explain(error))
    }
  }

  /// A folder named `data` is no scenario.
  private static func isFile(_ name: String) -> Bool {
    do {
      return try DiskFiles().read(name, atMost: 0).isEmpty
    } catch {
      return error as? FileProblem == .tooLarge(name, limit: 0)
    }
  }

  private static func finish(printing lines: [String]) -> Never {
    lines.forEach(StandardOutput().print)
    Exit.done.now()
  }
}
