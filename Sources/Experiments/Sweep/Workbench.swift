import Commands
import Scenarios

/// What a sweep, a report or a fit works with, and where it speaks. It speaks only on the thread
/// that runs it.
package struct Workbench: Sendable {
  package let flags: Options
  package let store: ScenarioStore
  /// It has the whole machine, and the monitor that stops the work.
  package let runner: ScriptRunner
  /// For a scenario that has no seed.
  package let fallbackSeed: UInt64

  package var width: Int = 80
  package var isASCII: Bool = false
  package var print: @Sendable (String) -> Void = { _ in }
  package var warn: @Sendable (String) -> Void = { _ in }
  /// Replaces the line last given to it. Empty text clears it.
  package var showProgress: @Sendable (String) -> Void = { _ in }
  /// Takes whole lines of a document for standard output: JSON, or a file named `-`. While there is
  /// one, `print` must go elsewhere.
  package var emit: @Sendable (String) -> Void = { _ in }

  package init(_ flags: Options, store: ScenarioStore, runner: ScriptRunner, fallbackSeed: UInt64) {
    self.flags = flags
    self.store = store
    self.runner = runner
    self.fallbackSeed = fallbackSeed
  }

  package func emit(json members: JSON.Members) { emit(JSON.object(members).text + "\n") }

  package func show(done: Int, of total: Int, since start: ContinuousClock.Instant) {
    showProgress(ProgressLine(done: done, total: total, elapsed: .now - start).text(width: width))
  }
}

/// `[#####---------------] 25%  250 of 1,000 runs, 12 s left`, cut to fit a terminal.
struct ProgressLine {
  let done: Int
  let total: Int
  let elapsed: Duration

  func text(width: Int) -> String {
    let words = "\(done.percent(of: total))  \(done.grouped) of \(total.counting("run"))" + timeLeft
    let length = min(30, width - 50)
    guard length >= 5 else { return String(words.prefix(max(0, width - 1))) }
    let filled = length * done / max(1, total)
    let bar = String(repeating: "#", count: filled) + String(repeating: "-", count: length - filled)
    return String("[\(bar)] \(words)".prefix(width - 1))
  }

  private var timeLeft: String {
    guard done > 0, done < total else { return "" }
    let seconds = Int((elapsed / .seconds(1) * Double(total - done) / Double(done)).rounded(.up))
    return switch seconds {
    case ..<100: ", \(seconds) s left"
    case ..<6_000: ", \((seconds + 30) / 60) min left"
    default: ", \(((seconds + 1_800) / 3_600).grouped) h left"
    }
  }
}
