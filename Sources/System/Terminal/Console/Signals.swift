import CTerminal
import Dispatch
import Libc

/// Turns signals into calls on the main queue. One that would end or stop the process stays ignored
/// if it was inherited so, as SIGHUP is under `nohup`.
@MainActor
package enum Signals {
  /// First read before any signal is watched.
  static let inheritedAsIgnored: [Int32] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP]
    .filter(terminal_ignores_signal)

  private static let queue: DispatchQueue = DispatchQueue(label: "terminal.signals")
  private static var sources: [any DispatchSourceSignal] = []

  /// In a terminal, Swift's backtracer would otherwise hold the user up for half a minute.
  /// Setting `SWIFT_BACKTRACE` brings it back.
  package static func endAtOnceOnCrash() { terminal_handle_crashes() }

  /// Replaces the signal's usual effect, for the rest of the process's life.
  static func watch(_ number: Int32, _ handler: @escaping @MainActor () -> Void) {
    listen(for: number, on: .main) { MainActor.assumeIsolated(handler) }
  }

  /// For a signal that asks the process to stop. If the main queue is stuck, as it is while it
  /// writes to a pipe that nobody reads, the process exits after two seconds without the handler.
  package static func watchInsistently(_ number: Int32, _ handler: @escaping @MainActor () -> Void)
  {
    listen(for: number, on: queue) {
      let heard = DispatchSemaphore(value: 0)
      DispatchQueue.main.async {
        heard.signal()
        handler()
      }
      if heard.wait(timeout: .now() + 2) == .timedOut { _exit(128 + number) }
    }
  }

  private static func listen(
    for number: Int32, on queue: DispatchQueue, _ handler: @escaping @Sendable () -> Void
  ) {
    guard !inheritedAsIgnored.contains(number) else { return }
    signal(number, SIG_IGN)
    let source = DispatchSource.makeSignalSource(signal: number, queue: queue)
    source.setEventHandler(handler: handler)
    source.activate()
    sources.append(source)
  }
}
