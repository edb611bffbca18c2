import Commands

/// Tab completion for zsh.
enum ZshCompletion {
  static var lines: [String] {
    let modes = CompletionWords.modes.map { quoted("\($0.rawValue):\($0.summary)") }
    let lessons = CompletionWords.lessons.map { quoted("\($0.name):\($0.title)") }
    let script = #"""
      #compdef contagion

      local -a modes lessons flags
      local mode context state state_descr line result=1
      local -A opt_args
      modes=(
        \#(modes.joined(separator: "\n  "))
      )
      lessons=(
        \#(lessons.joined(separator: "\n  "))
      )
      mode=${${words[2,CURRENT-1]}[(r)(\#(CompletionWords.modes.map(\.rawValue).joined(separator: "|")))]}

      \#(Flag.all.map(addition).joined(separator: "\n"))

      _arguments -S $flags '*: :->operand' && return
      [[ $state == operand && $mode != \#(Invocation.Mode.examples.rawValue) ]] || return 1
      [[ -z $mode ]] && _describe -t commands command modes && result=0
      [[ $mode != (\#(CompletionWords.tableModes.map(\.rawValue).joined(separator: "|"))) ]] &&
        _describe -t lessons lesson lessons && result=0
      _files && result=0
      return result
      """#
    return [script]
  }

  private static func addition(of flag: Flag) -> String {
    let brief = flag.brief.escaping(["[": #"\["#, "]": #"\]"#, ":": #"\:"#, "$": #"\$"#])
    let offers =
      flag.takesFile
      ? "_files" : flag.words.isEmpty ? " " : "(\(flag.words.joined(separator: " ")))"
    let specifications = flag.spellings.map { spelling in
      // Any flag may be given again, hence the star.
      guard let placeholder = flag.placeholder else { return quoted("*\(spelling)[\(brief)]") }
      let joiner = spelling.hasPrefix("--") ? "=" : "+"
      return quoted("*\(spelling)\(joiner)[\(brief)]:\(placeholder):\(offers)")
    }
    let addition = "flags+=(\(specifications.joined(separator: " ")))"
    guard flag.modes.count < Invocation.Mode.allCases.count else { return addition }
    let tests = flag.modes.map { "$mode == '\($0.rawValue)'" }.sorted()
    return "[[ \(tests.joined(separator: " || ")) ]] && " + addition
  }

  private static func quoted(_ text: String) -> String {
    "'" + text.escaping(["'": #"'\''"#]) + "'"
  }
}
