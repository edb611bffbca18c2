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

  package init(_ run: Run, period: Period) {
    (journal, step, self.period) = (run.journal, run.lastWholeStep, period)
  }

  func isSameRun(as other: SavedRun?) -> Bool { step == other?.step && journal == other?.journal }

  package func text() throws(Refusal) -> String {
    let settings =
      ["period \(period)", Setting.infectionFactor.text(in: journal.startingRule)]
      + Setting.changed(in: journal.startingRule)
      // A tag that an area names must be known, even if the edit that gave it has been dropped.
      + journal.tagNames(includingUsed: true).subtracting(journal.tagNames()).sorted().map {
        "chance x1 for " + $0
      }
    let body = body
    let tables: [String] =
      (journal.layout.subgroups.map { ["subgroups " + $0.text] } ?? [])
      + (journal.startingRule.meets?.lines ?? [])
    let lines =
      [
        Self.firstWords + " 'load' restores its end, and 'play' shows it from the start.",
        "format \(body.format)", "group-size \(journal.groupSize)", "seed \(journal.seed)",
      ] + tables + settings.map { "set " + $0 } + body.lines
    let text = lines.joined(separator: "\n") + "\n"
    guard text.utf8.count <= Scenario.largestFile, lines.count <= Scenario.mostCommands else {
      throw Refusal("This run has too many edits for one file. 'rewind' and save an earlier part.")
    }
    return text
  }

  private var body: Body {
    var body = Body()
    body.format = Setting.changes(from: Rule(), to: journal.startingRule).reduce(
      journal.layout.subgroups == nil ? 1 : 3
    ) {
      max($0, $1.format)
    }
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
    for entry in journal.pending { body.add(journal.asTyped(entry)) }
    return body
  }

  /// The commands after the opening lines.
  private struct Body {
    private(set) var lines: [String] = []
    var format: Int = 1
    private var step: Int = 0
    private var owesTime: Bool = false

    mutating func advance(to target: Int) {
      while step < target {
        let count = min(target - step, RunCommand.mostSteps)
        lines.append("step \(count)")
        (step, owesTime) = (step + count, false)
      }
    }

    mutating func add(_ event: Journal.Event) {
      bringOnEarlyEntries()
      lines.append(Template.escaping(event.text))
      format = max(format, event.format)
    }

    mutating func add(_ entry: Journal.Entry) {
      lines.append(Template.escaping(entry.text))
      (format, owesTime) = (max(format, 2, entry.event.format), owesTime || entry.cameEarly)
    }

    /// They come only when time is asked to move.
    mutating func bringOnEarlyEntries() {
      if owesTime { lines.append("step 0") }
      owesTime = false
    }
  }
}

extension Journal.Event {
  /// The first format that has all of its words.
  fileprivate var format: Int {
    switch self {
    case .say(let message): message.isQuestion ? 2 : 1
    case .set(let change): change.format
    case .edit(let edit):
      edit.areas.reduce(edit.variant != nil ? 3 : edit.treatment.tagName == nil ? 1 : 2) {
        max($0, $1.format)
      }
    case .plan(let plan):
      max(plan.trigger.condition?.count == .totalDead ? 3 : 2, plan.action.event.format)
    case .cancel: 2
    }
  }
}

extension Area {
  fileprivate var format: Int {
    switch self {
    case .person, .block, .center, .all, .line, .circle, .ring, .random: 1
    case .state, .isolated, .tag: 2
    case .within(_, let form): max(2, form.format)
    case .chain(let first, let links):
      links.reduce(max(2, first.format)) { max($0, $1.form.format) }
    case .each: 3
    }
  }
}
