import Commands
import Scenarios

/// What the man page and the reference both say: the command line, and then all of help.
enum ManualContents {
  static var sections: [ManualSection] {
    [usage] + Manual.flags + Manual.sections + [lessons, environment, exitStatus]
  }

  private static let usage: ManualSection = ManualSection(
    title: "Usage",
    paragraphs: [
      "With -n, -f and -t it opens on the simulation. A value may follow its flag after a space or an equals sign."
    ], entries: Invocation.Mode.allCases.map { Manual.Entry($0.usage, means: $0.summary) })

  private static let lessons: ManualSection = ManualSection(
    title: "Lessons", paragraphs: ["A lesson's name works wherever a scenario file does."],
    entries: Lesson.all.map { Manual.Entry($0.name, means: $0.title) })

  private static let environment: ManualSection = ManualSection(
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
    ].map { Manual.Entry($0, means: $1) })

  private static let exitStatus: ManualSection = ManualSection(
    title: "Exit status", paragraphs: [Usage.exitStatus])
}

/// contagion(1), in roff. It has no date, so that the same sources give the same page.
enum ManPage {
  static var lines: [String] {
    let purpose = Usage.tagline.dropLast().lowercased()
    return [
      #".TH CONTAGION 1 "" "contagion \#(Invocation.version)" "User Commands""#,
      // Hyphenation and stretched spaces would garble things that are to be typed.
      ".nh", ".ds AD l", ".ad l", ".SH NAME", #"contagion \- \#(purpose)"#, ".SH SYNOPSIS", ".nf",
    ] + Invocation.Mode.allCases.map { text($0.usage) } + [".fi"]
      + ManualContents.sections.flatMap(lines)
  }

  private static func lines(of section: ManualSection) -> [String] {
    var lines = [".SH " + escaped(section.title.uppercased())]
    lines += section.paragraphs.map(text).flatMap { [".PP", $0] }.dropFirst()
    for entry in section.entries {
      let terms = entry.terms.map { #"\fB\#(escaped($0))\fR"# }
      lines += [".TP", terms.joined(separator: " or "), text(entry.meaning)]
      if let example = entry.example { lines += [".br", #"Example: \fI\#(escaped(example))\fR"#] }
    }
    return lines
  }

  /// Starts with a mark of no width, so that a leading full stop is not a request.
  private static func text(_ line: String) -> String { #"\&"# + escaped(line) }

  private static func escaped(_ text: String) -> String {
    text.escaping(["\\": #"\e"#, "-": #"\-"#, "'": #"\(aq"#, "^": #"\(ha"#, "~": #"\(ti"#])
  }
}

/// docs/reference.md.
enum Reference {
  static var lines: [String] {
    [
      "# Reference", "",
      "Every flag, command, area, setting and key. `make docs` makes this page from the tables in",
      "`Sources/Model/Commands`, so change those and not this.",
    ] + ManualContents.sections.flatMap(lines)
  }

  private static func lines(of section: ManualSection) -> [String] {
    let lines = ["", "## " + section.title] + section.paragraphs.flatMap { ["", prose($0)] }
    guard !section.entries.isEmpty else { return lines }
    let columns = section.entries.contains { $0.example != nil } ? 3 : 2
    let rows =
      [["Form", "Meaning", "Example"], ["---", "---", "---"]]
      + section.entries.map {
        [$0.terms.map(code).joined(separator: ", "), prose($0.meaning), $0.example.map(code) ?? ""]
      }
    return lines + [""] + rows.map { "| " + $0.prefix(columns).joined(separator: " | ") + " |" }
  }

  private static func code(_ text: String) -> String { "`" + text.escaping(["|": #"\|"#]) + "`" }

  private static func prose(_ text: String) -> String {
    text.map { #"\|*<$~`"#.contains($0) ? #"\\#($0)"# : String($0) }.joined()
  }
}

extension String {
  /// This text, with each of some characters swapped for its escaped form.
  func escaping(_ escapes: [Character: String]) -> String {
    map { escapes[$0] ?? String($0) }.joined()
  }
}
