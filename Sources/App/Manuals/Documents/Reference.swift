import Commands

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
