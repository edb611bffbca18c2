/// A part of the manual, free of any layout: help, the manual page and the reference all set it.
package struct ManualSection: Equatable, Sendable {
  package struct Entry: Equatable, Sendable {
    /// What is typed or pressed. Several are alternatives.
    package var terms: [String]
    package let meaning: String
    package var example: String? = nil

    package init(_ terms: String..., means meaning: String) {
      self.terms = terms
      self.meaning = meaning
    }

    var line: String { "\(terms[0]): \(meaning)" }
  }

  package let title: String
  package let paragraphs: [String]
  package let entries: [Entry]

  package init(title: String, paragraphs: [String] = [], entries: [Entry] = []) {
    self.title = title
    self.paragraphs = paragraphs
    self.entries = entries
  }
}

/// The manual's text, gathered from the tables that also drive parsing.
package enum Manual {
  package typealias Entry = ManualSection.Entry

  /// What the help screen shows.
  package static var sections: [ManualSection] {
    [playing, rule] + commands + [
      ManualSection(title: "Areas", entries: areas), settings,
      ManualSection(title: "Keys", entries: keys), ManualSection(title: "Mouse", entries: mouse),
    ]
  }

  /// The command line, for the manual page and the reference.
  package static var flags: [ManualSection] {
    Flag.sections.map { title, flags in
      ManualSection(
        title: "Flags: " + title.lowercased(),
        entries: flags.map { Entry($0.usage, means: $0.summary) })
    }
  }

  package static let areas: [Entry] = [
    Entry("3,4", means: "The person in row 3, column 4. Both count from 1."),
    Entry("3,4 7,8 9,1", means: "Several. Any forms mix; overlaps count once."),
    Entry("2-5,3-8", means: "Rows 2 to 5 by columns 3 to 8."),
    Entry("2,3 to 5,8", means: "The same rectangle, corner to corner."),
    Entry("3,*", "row 3", "col 4-6", means: "Whole rows or columns."),
    Entry("center", "all", means: "The person in the middle, or everyone."),
    Entry(
      "random 10", "random 2.5%", means: "That many, or that share of all or of what follows 'in'."),
    Entry("each 0.3%", means: "Each person with that chance, with no rounding."),
    Entry("line 1,1 9,9", means: "A line with no diagonal gaps."),
    Entry("circle 5,5 3", "ring 5,5 3", means: "A disc of radius 3, or its rim."),
    Entry("sick", "isolated", "elderly", means: "All in a state, or with a tag."),
    Entry("china", "delta", means: "All in a subgroup, or with a variant."),
    Entry("within 2 of sick", means: "All at most 2 rows and columns from them."),
    Entry("within 1 of 5,5 on home", means: "On a network, all so many links away."),
    Entry("hubs 5%", "friends of sick", means: "The most linked, or one partner of each."),
    Entry("sick in row 3", means: "Those in both. A chain reads left to right."),
    Entry("all except col 1", means: "The first without the second."),
    Entry("random 50 in elderly", means: "Picked from the rest of the chain."),
  ]

  package static let keys: [Entry] = [
    Entry("Space", means: "Pauses or resumes, on an empty prompt."),
    Entry("+ and -", means: "Zoom in and out, on an empty prompt."),
    Entry("PageUp, PageDown", means: "Turn the pages of a message, or scroll by a page."),
    Entry("Shift+arrows", means: "Scroll in any direction."),
    Entry("Tab", means: "Completes a word. On the parameter screen, moves on."),
    Entry("Up, Down", means: "Recall earlier commands."),
    Entry("Ctrl-R", means: "Searches earlier commands."),
    Entry("Ctrl-C", means: "Stops a long command, else clears the line, else quits."),
    Entry("Ctrl-D", means: "Quits, on an empty prompt."),
    Entry("Ctrl-Z", means: "Suspends the program. fg brings it back."),
    Entry("Ctrl-L", means: "Redraws the screen."),
  ]

  package static let mouse: [Entry] = [
    Entry("Point", means: "Names a person, counts a dot, or reads a step off the chart."),
    Entry("Click", means: "Infects a person, or does what brush has chosen."),
    Entry("Drag", means: "Does the same to everyone along the path."),
    Entry("Ctrl- or right-drag", means: "Does the same to a rectangle."),
    Entry("Click on a 'command'", means: "Enters the command that a message suggests."),
    Entry("Click or drag on the chart", means: "Goes to that step."),
    Entry("Wheel", means: "Scrolls."),
    Entry("Ctrl- or Alt-wheel", means: "Zooms at the pointer."),
    Entry("Click on the minimap", means: "Jumps there."),
  ]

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
      Entry("infect 5,5", means: "Or click someone. Row and column count from 1."),
      Entry("infect 2-4,7-9", means: "Or drag along people, or right-drag round them."),
      Entry("vaccinate row 3", means: "Or click the Infect button to change the brush."),
      Entry("pause, resume, step", means: "Or Space. Click the chart to go to a step."),
      Entry("reset, rerun", means: "Everyone healthy, or the same outbreak again."),
      Entry("zoom in, zoom out", means: "Or + and -, or Ctrl-wheel. The wheel scrolls."),
      Entry("settings, lessons", means: "Ask what if, or take a short lesson."),
      Entry("back, quit", means: "To the three values, or out of the program."),
      Entry("The pointer", means: "Names whoever it is on, and explains each button."),
      Entry("; and #", means: "Separate commands, and start a comment."),
    ])

  private static let commands: [ManualSection] = CommandEntry.topics.map { topic, commands in
    let entries = commands.map { command in
      var entry = Entry(command.usage, means: command.summary)
      entry.terms += command.aliases
      entry.example = command.example
      return entry
    }
    return ManualSection(title: "Commands: \(topic)", entries: entries)
  }

  private static let settings: ManualSection = ManualSection(
    title: "Settings",
    paragraphs: ["Change one with 'set NAME VALUE', or with its flag. A chance is 30% or 0.3."],
    entries: [Entry("period TIME", means: "\(Period.summary) Default: \(Period.standard).")]
      + Setting.all.map {
        Entry("\($0.name) \($0.placeholder)", means: "\($0.summary) Default: \($0.defaultValue).")
      })
}
