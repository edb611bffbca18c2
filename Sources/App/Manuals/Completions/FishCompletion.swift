import Commands

/// Tab completion for fish.
enum FishCompletion {
  private static let complete: String = "complete -c contagion"

  static var lines: [String] {
    let examples = condition(for: .examples)
    let tables: String = CompletionWords.tableModes.map(\.rawValue).joined(separator: " ")
    return CompletionWords.modes.map {
      "\(complete) -n '\(condition(for: .interactive))' -a \($0.rawValue) -d \(quoted($0.summary))"
    }
      + CompletionWords.lessons.map {
        "\(complete) -n 'not \(examples) \(tables)' -a \($0.name) -d \(quoted($0.title))"
      }
      + ["\(complete) -n '\(examples)' -f"] + Flag.all.map(line)
  }

  private static func line(for flag: Flag) -> String {
    var parts = [complete, "-l", flag.name]
    if let letter = flag.letter { parts += ["-s", String(letter)] }
    if flag.modes.count < Invocation.Mode.allCases.count {
      parts += ["-n", quoted(flag.modes.map(condition).sorted().joined(separator: "; or "))]
    }
    if flag.placeholder != nil { parts.append(flag.takesFile ? "-r -F" : "-x") }
    if !flag.words.isEmpty { parts += ["-a", quoted(flag.words.joined(separator: " "))] }
    return (parts + ["-d", quoted(flag.brief)]).joined(separator: " ")
  }

  private static func condition(for mode: Invocation.Mode) -> String {
    guard mode == .interactive else { return "__fish_seen_subcommand_from " + mode.rawValue }
    return "not __fish_seen_subcommand_from "
      + CompletionWords.modes.map(\.rawValue).joined(separator: " ")
  }

  private static func quoted(_ text: String) -> String {
    "'" + text.escaping(["'": #"\'"#, "\\": #"\\"#]) + "'"
  }
}
