import Dispatch
import Sweep
import Terminal

extension Workbench {
  /// Joined to the real terminal, files and signals.
  @MainActor
  init(_ context: ResolvedOptions) {
    let runner = ScriptRunner(
      threads: context.threads, budget: context.budget, monitor: BatchWork.monitor)
    self.init(
      context.options, store: context.scenarios, runner: runner,
      fallbackSeed: ResolvedOptions.randomSeed())
    let output = StandardOutput(ascii: flags.isASCII)
    let document = StandardOutput()
    let hasDocument = OutputFiles.takeStandardOutput(flags)
    width = Descriptor.standardOutput.columns
    isASCII = !context.profile.isUnicode
    print = { line in
      DispatchQueue.main.sync { hasDocument ? output.printError(line) : output.print(line) }
    }
    warn = { text in DispatchQueue.main.sync { output.printError("warning: " + text) } }
    emit = { text in
      let lines = text.split(separator: "\n", omittingEmptySubsequences: false)
      DispatchQueue.main.sync { for line in lines.dropLast() { document.print(String(line)) } }
    }
    // Rows that reach the terminal as they finish would break up the bar.
    let showsRows = flags.sweep.out == "-" && Descriptor.standardOutput.isTerminal
    guard !context.isPlain, !showsRows, Descriptor.standardError.isTerminal else { return }
    showProgress = { Descriptor.standardError.rewriteLine($0) }
  }
}
