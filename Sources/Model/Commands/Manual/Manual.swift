/// The manual's text, gathered from the tables that also drive parsing.
package enum Manual {
  /// What the help screen shows.
  package static var sections: [ManualSection] {
    [playing, rule] + commands + [areas, settings] + shortcuts
  }

  /// The command line, for the manual page and the reference.
  package static var flags: [ManualSection] {
    Flag.sections.map { title, flags in
      ManualSection(
        title: "Flags: " + title.lowercased(),
        entries: flags.map { ManualSection.Entry(terms: [$0.usage], meaning: $0.summary) })
    }
  }

  private static let rule: ManualSection = ManualSection(
    title: "The rule",
    paragraphs: [
      "GroupSize people stand in a grid, each with up to 8 neighbours. Every T there is a step: "
        + "each sick person draws a number from 0 to InfectionFactor, and infects that many "
        + "healthy neighbours, chosen at random, or all of them if there are fewer. The newly "
        + "sick spread from the next step on."
    ])

  /// With the rule, this fills the first page of an 80 x 24 window.
  private static let playing: ManualSection = ManualSection(
    title: "Getting started",
    paragraphs: ["Give the three values and start. The clock runs from the first case."],
    entries: [
      ("infect 5,5", "Or click someone. Row and column count from 1."),
      ("infect 2-4,7-9", "Or drag along people, or right-drag round them."),
      ("vaccinate row 3", "Or click the Infect button to change the brush."),
      ("pause, resume, step", "Or Space. Click the chart to go to a step."),
      ("reset, rerun", "Everyone healthy, or the same outbreak again."),
      ("zoom in, zoom out", "Or + and -, or Ctrl-wheel. The wheel scrolls."),
      ("settings, lessons", "Ask what if, or take a short lesson."),
      ("back, quit", "To the three values, or out of the program."),
      ("The pointer", "Names whoever it is on, and explains each button."),
      ("; and #", "Separate commands, and start a comment."),
    ].map { ManualSection.Entry(terms: [$0], meaning: $1) })

  private static var commands: [ManualSection] {
    CommandEntry.Topic.allCases.map { topic in
      ManualSection(
        title: "Commands: " + topic.rawValue.lowercased(),
        entries: CommandEntry.all.filter { $0.topic == topic }.map {
          ManualSection.Entry(
            terms: [$0.usage] + $0.aliases, meaning: $0.summary, example: $0.example)
        })
    }
  }

  private static let areas: ManualSection = ManualSection(
    title: "Areas",
    entries: AreaForm.all.map { ManualSection.Entry(terms: $0.examples, meaning: $0.meaning) })

  private static let settings: ManualSection = ManualSection(
    title: "Settings",
    paragraphs: ["Change one with 'set NAME VALUE', or with its flag. A chance is 30% or 0.3."],
    entries: [
      ManualSection.Entry(
        terms: ["period TIME"],
        meaning: "T, the time between steps, from 1 ms to 1 hour. Default: \(Period.standard).")
    ]
      + Setting.all.map {
        ManualSection.Entry(
          terms: ["\($0.name) \($0.placeholder)"],
          meaning: "\($0.summary) Default: \($0.defaultValue).")
      })

  private static var shortcuts: [ManualSection] {
    [("Keys", Shortcut.keys), ("Mouse", Shortcut.mouse)].map { title, shortcuts in
      ManualSection(
        title: title,
        entries: shortcuts.map { ManualSection.Entry(terms: [$0.name], meaning: $0.effect) })
    }
  }
}
