import Commands
import Epidemic

/// Writes a run as the scenario that repeats it.
package enum SavedRun {
  package static func text(of recording: Recording, period: Period) throws(Refusal) -> String {
    let journal = recording.journal
    let settings =
      ["period \(period)", Setting.infectionFactor.text(in: journal.startingRule)]
      + Setting.changed(in: journal.startingRule)
    var lines = [
      "# A Contagion run. 'load' restores its end, and 'play' shows it from the start.",
      "format \(Scenario.format)", "group-size \(journal.groupSize)", "seed \(journal.seed)",
    ]
    lines += settings.map { "set " + $0 }

    var step = 0
    func advance(to target: Int) {
      while step < target {
        let count = min(target - step, RunCommand.mostSteps)
        lines.append("step \(count)")
        step += count
      }
    }
    for entry in journal.past {
      advance(to: entry.step)
      lines.append(Template.escaping(entry.event.text))
    }
    advance(to: recording.status.step)

    let text = lines.joined(separator: "\n") + "\n"
    guard text.utf8.count <= Scenario.largestFile, lines.count <= Scenario.mostCommands else {
      throw Refusal("This run has too many edits for one file. 'rewind' and save an earlier part.")
    }
    return text
  }
}
