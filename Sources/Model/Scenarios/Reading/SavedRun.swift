import Commands
import Epidemic
import Runs

/// A run, ready to be written as the scenario that repeats it.
package struct SavedRun: Equatable, Sendable {
  /// How every saved run begins.
  static let firstWords: String = "# A Contagion run."

  package let journal: Journal
  private let step: Int
  private let period: Period
  private let isOver: Bool

  package init(_ run: Run, period: Period) {
    journal = run.journal
    step = run.lastWholeStep
    self.period = period
    isOver = journal.pending.isEmpty && !run.isMidStep && run.read { !$0.canChange && $0.step > 0 }
  }

  func isSameRun(as other: SavedRun?) -> Bool { step == other?.step && journal == other?.journal }

  package func text() throws(Refusal) -> String {
    let settings =
      ["period \(period)", Setting.infectionFactor.text(in: journal.startingRule)]
      + Setting.changed(in: journal.startingRule)
      // A tag that an area names must be known, even if the edit that gave it has been dropped.
      + journal.names.orphans.sorted().map { "chance x1 for " + $0 }
    let tables: [String] =
      (journal.layout.subgroups.map { ["subgroups " + $0.text] } ?? [])
      + (journal.startingRule.meets?.lines ?? []) + journal.startingRule.model.lines.map(\.text)
    let lines =
      [
        Self.firstWords + " 'load' restores its end, and 'play' shows it from the start.",
        "format \(Scenario.format)", "group-size \(journal.groupSize)", "seed \(journal.seed)",
      ] + tables + settings.map { "set " + $0 } + body.lines
    let text = lines.joined(separator: "\n") + "\n"
    guard text.utf8.count <= Scenario.largestFile, lines.count <= Scenario.mostCommands else {
      throw Refusal("This run has too many edits for one file. 'rewind' and save an earlier part.")
    }
    return text
  }

  private var body: Body {
    var body = Body()

    // A plain setting with no step after it would become a starting one on `rerun`.
    var hasKeptAStep = false
    for entry in journal.past.lazy.map(journal.asTyped) {
      body.advance(to: entry.happenedAt)
      let isLast = entry.happenedAt == step && entry.isFollowed && !entry.event.isMessage
      hasKeptAStep = hasKeptAStep || isLast && entry.event.canStartARun
      if entry.isOnTime, !(isLast && hasKeptAStep) {
        body.add(entry.event)
      } else {
        body.add(entry)
      }
    }
    body.advance(to: step)
    body.bringOnEarlyEntries()
    if isOver { body.finish() }
    for entry in journal.pending { body.add(journal.asTyped(entry)) }
    return body
  }

  /// The commands after the opening lines.
  private struct Body {
    private(set) var lines: [String] = []
    /// The steps of the last line, if it is a `step`.
    private var lastSteps: Int?
    private var step: Int = 0
    private var owesTime: Bool = false

    mutating func advance(to target: Int) {
      while step < target {
        let count = min(target - step, RunCommand.mostSteps)
        lines.append("step \(count)")
        step += count
        lastSteps = count
        owesTime = false
      }
    }

    /// With another seed or other settings the run may last longer, and must not be cut off.
    mutating func finish() {
      if let lastSteps, lastSteps <= RunCommand.endlessFinishLimit { lines.removeLast() }
      lines.append("finish")
    }

    mutating func add(_ event: Journal.Event) {
      bringOnEarlyEntries()
      lines.append(Template.escaping(event.text))
      lastSteps = nil
    }

    mutating func add(_ entry: Journal.Entry) {
      lines.append(Template.escaping(entry.text))
      lastSteps = nil
      owesTime = owesTime || entry.cameEarly
    }

    /// They come only when time is asked to move.
    mutating func bringOnEarlyEntries() {
      if owesTime { lines.append("step 0") }
      owesTime = false
    }
  }
}
