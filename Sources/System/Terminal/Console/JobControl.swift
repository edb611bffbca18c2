import CTerminal
import Libc

/// Keeps a console in step with signals, for the rest of the process's life: it holds the terminal
/// only while the process is running in the foreground.
@MainActor
package final class JobControl {
  package let console: Console

  private let onTermination: @MainActor (Int32) -> Void
  private let wakeTimer: MainTimer = MainTimer()
  private var isRunning: Bool = true
  private var isTerminating: Bool = false
  /// Whether the next SIGTSTP will be the one with which the process stopped itself.
  private var expectsOwnStop: Bool = false

  /// Takes over the terminal, and the signals that concern it.
  ///
  /// - Parameter onTermination: Given SIGTERM, SIGHUP or SIGQUIT; a terminal that has vanished counts
  ///   as SIGHUP. The owner saves its work, calls `stop()` and exits with 128 plus the number.
  package init(_ console: Console, onTermination: @escaping @MainActor (Int32) -> Void) {
    self.console = console
    self.onTermination = onTermination
    console.reader.onEnd = { [self] in terminate(SIGHUP) }
    for number in [SIGTERM, SIGHUP, SIGQUIT] {
      Signals.watch(number) { [self] in terminate(number) }
    }
    Signals.watch(SIGWINCH, console.measure)
    Signals.watch(SIGTSTP, receiveStop)
    Signals.watch(SIGCONT, resume)
    Signals.watch(SIGINT) {
      console.reader.readAvailable()
      console.dispatch([.interrupt])
    }
    if TerminalDevice.isInForeground { resume() } else { suspend() }
  }

  /// Restores the terminal. Calling it again does nothing.
  package func stop() {
    isRunning = false
    console.leave()
  }

  /// A closing window sends both SIGHUP and the end of input, but the owner hears once.
  private func terminate(_ number: Int32) {
    guard !isTerminating else { return }
    isTerminating = true
    onTermination(number)
  }

  private func receiveStop() {
    if expectsOwnStop { expectsOwnStop = false } else { suspend() }
  }

  private func suspend() {
    console.leave()
    expectsOwnStop = terminal_stop_process()

    // Without a shell above it the process is never stopped, and so gets no SIGCONT. After `bg`
    // it must stop again, but not at once: `kill` continues a job so that it can see SIGTERM.
    wakeTimer.set(after: .milliseconds(100)) { [self] in
      guard isRunning, !isTerminating, !console.isEntered else { return }
      if TerminalDevice.isInForeground { resume() } else { suspend() }
    }
  }

  private func resume() {
    if isRunning, TerminalDevice.isInForeground { console.enter() }
  }
}
