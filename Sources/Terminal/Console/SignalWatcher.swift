import Dispatch

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Turns signals into calls on the main queue.
@MainActor
package final class SignalWatcher {
  private var sources: [any DispatchSourceSignal] = []

  package init() {}

  /// Replaces the signal's usual effect, for the rest of the process's life.
  package func watch(_ number: Int32, _ handler: @escaping @MainActor () -> Void) {
    signal(number, SIG_IGN)
    let source: any DispatchSourceSignal = DispatchSource.makeSignalSource(
      signal: number, queue: .main)
    source.setEventHandler { MainActor.assumeIsolated(handler) }
    source.activate()
    sources.append(source)
  }
}
