import Commands

/// Where a sweep, a report or a fit speaks. It calls these only on the thread that runs it.
package struct SweepOutput: Sendable {
  package let width: Int
  package let isASCII: Bool
  package let print: @Sendable (String) -> Void
  package let warn: @Sendable (String) -> Void
  package let showProgress: @Sendable (String) -> Void
  /// Takes whole lines of a document for standard output: JSON, or a file named `-`. While there is
  /// one, `print` must go elsewhere.
  package let emit: @Sendable (String) -> Void

  /// - Parameter showProgress: Replaces the line last given to it. Empty text clears it.
  package init(
    width: Int = 80, isASCII: Bool = false, print: @escaping @Sendable (String) -> Void,
    warn: @escaping @Sendable (String) -> Void = { _ in },
    showProgress: @escaping @Sendable (String) -> Void = { _ in },
    emit: @escaping @Sendable (String) -> Void = { _ in }
  ) {
    self.emit = emit
    self.width = width
    self.isASCII = isASCII
    self.print = print
    self.warn = warn
    self.showProgress = showProgress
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
