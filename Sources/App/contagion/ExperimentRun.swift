import Dispatch
import Fitting
import Sweep
import Terminal

/// The commands that make or sum up many runs, joined to the real terminal, files and signals.
@MainActor
enum ExperimentRun {
  static func startReport(_ context: ResolvedOptions) {
    let report = checkingUsage {
      try SweepReport(context.options, files: context.files, output: makeOutput(context))
    }
    BatchWork.start(explainedBy: context.budget, report.run)
  }

  static func startSweep(_ context: ResolvedOptions) throws {
    let request = checkingUsage {
      try SweepRequest(context.options, files: context.files)
    }
    let sweep = try Sweep(
      request, scenarios: context.scenarios, fallbackSeed: ResolvedOptions.randomSeed(),
      threads: context.threads, budget: context.budget, output: makeOutput(context))
    BatchWork.start(explainedBy: context.budget, sweep.run)
  }

  static func startFit(_ context: ResolvedOptions) throws {
    let request = checkingUsage { try FitRequest(context.options, files: context.files) }
    let fit = try Fit(
      request, scenarios: context.scenarios, fallbackSeed: ResolvedOptions.randomSeed(),
      pool: RunPool(threads: context.threads, budget: context.budget), output: makeOutput(context))
    BatchWork.start(explainedBy: context.budget, fit.run)
  }

  private static func makeOutput(_ context: ResolvedOptions) -> SweepOutput {
    let output = StandardOutput(ascii: context.options.isASCII)
    let isPlain = context.options.isPlain || context.environment["TERM"] == "dumb"
    let hasDocument = OutputFiles.takeStandardOutput(context.options)
    // Rows that reach the terminal as they finish would break up the bar.
    let showsRows = context.options.sweep.out == "-" && Descriptor.standardOutput.isTerminal
    let showsProgress = !isPlain && !showsRows && Descriptor.standardError.isTerminal
    let document = StandardOutput()
    return SweepOutput(
      width: Descriptor.standardOutput.columns, isASCII: !context.profile.isUnicode,
      print: { line in
        DispatchQueue.main.sync { hasDocument ? output.printError(line) : output.print(line) }
      }, warn: { text in DispatchQueue.main.sync { output.printError("warning: " + text) } },
      showProgress: { if showsProgress { Descriptor.standardError.rewriteLine($0) } },
      emit: { text in
        let lines: [Substring] = text.split(separator: "\n", omittingEmptySubsequences: false)
        DispatchQueue.main.sync { for line in lines.dropLast() { document.print(String(line)) } }
      })
  }
}
