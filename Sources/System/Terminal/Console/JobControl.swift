import CTerminal
import Libc

/// Keeps a full-screen session in step with signals: it holds the terminal only while the
/// process is running in the foreground.
@MainActor
final class JobControl {
  var onInterrupt: @MainActor () -> Void = {}
  var onResize: @MainActor () -> Void = {}

  /// By default exits at once, which leaves the terminal to the crash rescue.
  var onTermination: @MainActor (Int32) -> Void = { exit(128 + $0) }

  private let session: FullScreenSession
  private let wakeTimer: MainTimer = MainTimer()
  private var signals: SignalWatcher?
  private var isRunning: Bool = false
  private var isTerminating: Bool = false
  /// Whether the next SIGTSTP will be the one with which the process stopped itself.
  private var expectsOwnStop: Bool = false

  init(session: FullScreenSession) {
    self.session = session
    session.reader.onEnd = { [weak self] in self?.terminate(SIGHUP) }
  }

  func start() {
    guard !isRunning else { return }
    isRunning = true
    if signals == nil { signals = watchSignals() }
    if session.device.isInForeground { resume() } else { suspend() }
  }

  func stop() {
    isRunning = false
    wakeTimer.cancel()
    session.leave()
  }

  /// Does what Ctrl-Z does to a job, but only once the terminal is fit for the shell.
  func suspendJob() {
    guard !SignalWatcher.inheritedAsIgnored.contains(SIGTSTP) else { return }
    session.leave()
    kill(0, SIGTSTP)
  }

  private func watchSignals() -> SignalWatcher {
    let watcher: SignalWatcher = SignalWatcher()
    for number in [SIGTERM, SIGHUP, SIGQUIT] {
      watcher.watch(number) { [weak self] in self?.terminate(number) }
    }
    watcher.watch(SIGWINCH) { [weak self] in self?.onResize() }
    watcher.watch(SIGTSTP) { [weak self] in self?.receiveStop() }
    watcher.watch(SIGCONT) { [weak self] in self?.resume() }
    watcher.watch(SIGINT) { [weak self] in
      self?.session.reader.readAvailable()
      self?.onInterrupt()
    }
    return watcher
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
    session.leave()
    expectsOwnStop = terminal_stop_process()

    // Without a shell above it the process is never stopped, and so gets no SIGCONT. After `bg`
    // it must stop again, but not at once: `kill` continues a job so that it can see SIGTERM.
    wakeTimer.set(after: .milliseconds(100)) { [weak self] in
      guard let self, isRunning, !isTerminating, !session.isEntered else { return }
      if session.device.isInForeground { resume() } else { suspend() }
    }
  }

  private func resume() {
    guard isRunning, session.device.isInForeground else { return }
    session.enter()
    onResize()
  }
}
