import Commands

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
