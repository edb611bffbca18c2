import Commands
import Dispatch
import Epidemic
import Libc
import Sweep
import Terminal

/// The ways in which the process ends.
struct Exit {
  static let done: Exit = Exit(status: 0)
  static let failed: Exit = Exit(status: 1)
  static let badUsage: Exit = Exit(status: 64)

  let status: Int32

  static func signalled(_ number: Int32) -> Exit { Exit(status: 128 + number) }

  @MainActor
  func now(saying problem: String? = nil) -> Never {
    if let problem { StandardOutput().printError("error: " + problem) }
    exit(status)
  }
}

/// Ends the process if the command line is at fault.
@MainActor
func checkingUsage<Value>(_ read: () throws -> Value) -> Value {
  do { return try read() } catch { Exit.badUsage.now(saying: "\(error)") }
}

/// Work that ends the process when it is done. It runs off the main queue, which stays free to
/// turn a signal into an orderly stop.
@MainActor
enum BatchWork {
  /// A failure that has been told already.
  struct Reported: Error {}

  nonisolated static let monitor: WorkMonitor = WorkMonitor()
  private static var received: Int32?

  static func start(
    explainedBy budget: MemoryBudget, _ work: @escaping @Sendable () throws -> Void
  ) {
    for number in [SIGINT, SIGTERM, SIGHUP] {
      Signals.watchInsistently(number) {
        received = number
        monitor.cancel()
      }
    }
    DispatchQueue(label: "contagion.batch").async {
      let result = Result(catching: work)
      DispatchQueue.main.async {
        if let received { Exit.signalled(received).now() }
        if case .failure(let error) = result {
          Exit.failed.now(saying: error is Reported ? nil : budget.explain(error))
        }
        Exit.done.now()
      }
    }
  }
}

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
