/// What `--help` prints.
package enum Usage {
  package static let tagline: String = "Watch an infection spread through a group of people."
  package static let exitStatus: String = "0 done, 1 failed, 64 bad usage, 128+n after signal n."

  package static var lines: [String] {
    var lines = ["Contagion: \(tagline)", "", "Usage:"]
    for mode in Invocation.Mode.allCases { lines += entry(mode.usage, mode.summary) }
    for (title, flags) in Flag.sections {
      lines += ["", title + ":"] + flags.flatMap { entry($0.usage, $0.summary) }
    }
    return lines + [
      "", "With -n, -f and -t it opens on the simulation, where 'help' lists the commands:",
      "  contagion -n 10k -f 3 -t 100ms", "", "Exit status: \(exitStatus)",
    ]
  }

  /// A term and its meaning in two columns, within 80.
  private static func entry(_ term: String, _ meaning: String) -> [String] {
    let margin = 30
    let head = "  " + term
    let lines = meaning.wrapped(toCharacters: 80 - margin).map { "".padded(to: margin) + $0 }
    guard head.count < margin - 1 else { return [head] + lines }
    return [head + lines[0].dropFirst(head.count)] + lines.dropFirst()
  }
}
