import CTerminal
import Dispatch
import Libc
import Synchronization

/// Turns signals into calls on the main queue. One that would end or stop the process stays ignored
/// if it was inherited so, as SIGHUP is under `nohup`.
@MainActor
package final class SignalWatcher {
  private final class Receipt: Sendable {
    let isSigned: Atomic<Bool> = Atomic(false)
  }

  /// First read before any signal is watched.
  static let inheritedAsIgnored: [Int32] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP]
    .filter(terminal_ignores_signal)

  private let queue: DispatchQueue = DispatchQueue(label: "terminal.signals")
  private var sources: [any DispatchSourceSignal] = []

  package init() {}

  /// Replaces the signal's usual effect, for the rest of the process's life.
  package func watch(_ number: Int32, _ handler: @escaping @MainActor () -> Void) {
    listen(for: number, on: .main) { MainActor.assumeIsolated(handler) }
  }

  /// For a signal that asks the process to stop. If the main queue is stuck, as it is while it
  /// writes to a pipe that nobody reads, the process exits after two seconds without the handler.
  package func watchInsistently(_ number: Int32, _ handler: @escaping @MainActor () -> Void) {
    listen(for: number, on: queue) { [queue] in
      let receipt: Receipt = Receipt()
      DispatchQueue.main.async {
        receipt.isSigned.store(true, ordering: .relaxed)
        handler()
      }
      queue.asyncAfter(deadline: .now() + 2) {
        if !receipt.isSigned.load(ordering: .relaxed) { _exit(128 + number) }
      }
    }
  }

  private func listen(
    for number: Int32, on queue: DispatchQueue, _ handler: @escaping @Sendable () -> Void
  ) {
    guard !Self.inheritedAsIgnored.contains(number) else { return }
    signal(number, SIG_IGN)
    let source: any DispatchSourceSignal = DispatchSource.makeSignalSource(
      signal: number, queue: queue)
    source.setEventHandler(handler: handler)
    source.activate()
    sources.append(source)
  }
}
