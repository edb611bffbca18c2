import Commands
import Epidemic
import Scripting
import Simulation
import Terminal

/// The simulation as lines of text, for pipes and screen readers. It reads a line only when the
/// last has been carried out.
@MainActor
package final class PlainSimulationView: SimulationView {
  package weak var delegate: (any SimulationViewDelegate)?

  private let input: any LineSource
  private let output: any TextOutput
  private let showsPrompts: Bool
  private var isReading: Bool = false
  private var isBusy: Bool = false
  private var isPromptOpen: Bool = false
  private var shown: SimulationFrame?

  package init(input: any LineSource, output: any TextOutput, showsPrompts: Bool) {
    self.input = input
    self.output = output
    self.showsPrompts = showsPrompts
  }

  package func appear() {}

  package func requestFrame(_ work: @escaping @MainActor () -> Void) {}

  /// A person is told once that a command is taking a while. A script's output stays repeatable.
  package func show(_ controls: SimulationControls) {
    if showsPrompts, !isBusy, let task = controls.state.progress.first { print(task.label) }
    isBusy = !controls.state.progress.isEmpty
  }

  package func show(_ frame: SimulationFrame) {
    defer { shown = frame }
    let (status, before) = (frame.snapshot.status, shown?.snapshot.status)
    if before?.layout != status.layout { print(Self.introduction(to: status)) }
    let isSameMoment =
      before?.step == status.step && before?.census == status.census
      && before?.ownCounts == status.ownCounts
    if !isSameMoment || frame.snapshot.pictures != shown?.snapshot.pictures {
      for line in frame.snapshot.pictures.flatMap(TextGrid.lines) { print(line) }
      print(status.counts)
    }
    if !frame.summary.isEmpty, frame.summary != shown?.summary {
      print(frame.summary.joined(separator: "; ") + ".")
    }
    if frame.conclusion != shown?.conclusion { frame.conclusion?.lines.forEach(print) }
  }

  package func show(_ reply: Reply) {
    guard let label = reply.kind.label else { return reply.lines.forEach(print) }
    closePrompt()
    output.printError(label + reply.lines.joined(separator: " "))
  }

  /// The terminal does that.
  package func clearPrompt() {}

  package func didBecomeReady() {
    guard !isReading else { return }
    isReading = true
    if showsPrompts {
      output.prompt("> ")
      isPromptOpen = true
    }
    input.next { [weak self] in
      self?.delegate?.handle(.ranOut)
    } deliver: { [weak self] in
      self?.receive($0)
    }
  }

  private func receive(_ line: Line) {
    isReading = false
    // The terminal has echoed the user's Enter, but echoes nothing for Ctrl-D.
    if line == .end { closePrompt() } else { isPromptOpen = false }
    switch line {
    case .text(let text):
      delegate?.handle(.entered([text]))
    case .tooLong:
      show(Reply(.error, "A line holds \(Line.lengthLimit.grouped) bytes. Split it into several."))
      delegate?.handle(.entered([]))
    case .end:
      delegate?.handle(.ended)
    }
  }

  private func print(_ line: String) {
    closePrompt()
    output.print(line)
  }

  private func closePrompt() {
    if isPromptOpen { output.print("") }
    isPromptOpen = false
  }

  private static func introduction(to status: Status) -> String {
    let layout = status.layout
    let shape =
      layout.subgroups?.members.count.counting("subgroup")
      ?? "\(layout.rows.counting("row")) of \(layout.columns.grouped)"
    return "\(layout.size.people) in \(shape), seed \(status.seed). Try 'infect center', or 'help'."
  }
}
