import Commands
import Dispatch
import Epidemic
import Libc
import Terminal

/// The ways in which the process ends.
enum Exit {
  case done, failed, badUsage
  case signalled(Int32)

  @MainActor
  func now(saying problem: String? = nil) -> Never {
    if let problem { StandardOutput().printError("error: " + problem) }
    switch self {
    case .done: exit(0)
    case .failed: exit(1)
    case .badUsage: exit(64)
    case .signalled(let number): exit(128 + number)
    }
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
