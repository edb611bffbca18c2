import Commands
import Scenarios

/// What the man page and the reference both say: the command line, and then all of help.
enum ManualContents {
  static var sections: [ManualSection] {
    [usage] + Manual.flags + Manual.sections + [lessons, paddedTile, exitStatus]
  }

  private static let usage: ManualSection = ManualSection(
    title: "Usage",
    paragraphs: [
      "With -n, -f and -t it opens on the simulation. A value may follow its flag after a space or an equals sign."
    ],
    entries: Invocation.Mode.allCases.map {
      ManualSection.Entry(terms: [$0.usage], meaning: $0.summary)
    })

  private static let lessons: ManualSection = ManualSection(
    title: "Lessons", paragraphs: ["A lesson's name works wherever a scenario file does."],
    entries: Lesson.all.map { ManualSection.Entry(terms: [$0.name], meaning: $0.title) })

  private static let paddedTile: ManualSection = ManualSection(
    title: "Environment",
    entries: [
      (
        "XDG_STATE_HOME",
        "History and the last runs are kept in its contagion folder. Default: ~/.local/state."
      ),
      ("INPUTRC", "Readline's key bindings. Default: ~/.inputrc."),
      ("NO_COLOR", "Turns colour off."),
      ("TERM", "With COLORTERM, decides how many colours are used. dumb means plain mode."),
      ("LANG", "With LC_ALL and LC_CTYPE, decides between UTF-8 and ASCII."),
    ].map { ManualSection.Entry(terms: [$0], meaning: $1) })

  private static let exitStatus: ManualSection = ManualSection(
    title: "Exit status", paragraphs: [Usage.exitStatus])
}
