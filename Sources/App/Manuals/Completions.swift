import Commands
import Scenarios

/// What every shell offers.
enum CompletionWords {
  static let modes: [Invocation.Mode] = Invocation.Mode.allCases.filter { $0 != .interactive }
  /// Those that take files, but no lesson.
  static let tableModes: [Invocation.Mode] = modes.filter(\.readsTables)
}

extension Flag {
  /// As typed, the long form first.
  var spellings: [String] { ["--" + name] + (letter.map { ["-\($0)"] } ?? []) }

  var takesFile: Bool { placeholder == "FILE" }

  /// The summary's first sentence, since a menu has one line for it.
  var brief: String { String((summary + " ").split(separator: ". ")[0]) }
}

/// Tab completion for bash. It needs nothing from the bash-completion package.
enum BashCompletion {
  static var lines: [String] {
    let modes = CompletionWords.modes.map(\.rawValue)
    let lessons = Lesson.all.map(\.name).joined(separator: " ")
    let script = #"""
      # shellcheck shell=bash
      _contagion() {
        local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
        local mode='' offers='' earlier offer
        COMPREPLY=()
        # Bash splits --flag=value into three words.
        if [[ $word == = ]]; then
          word=''
        elif [[ $before == = ]]; then
          before=${COMP_WORDS[COMP_CWORD - 2]}
        fi
        for earlier in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
          case $earlier in \#(modes.joined(separator: "|"))) mode=${mode:-$earlier} ;; esac
        done

        case $before in
      \#(Flag.all.compactMap(valueCase).joined(separator: "\n"))
          *)
            case $mode:$word in
      \#(Invocation.Mode.allCases.map(flagsCase).joined(separator: "\n"))
              \#(Invocation.Mode.examples.rawValue):*) ;;
              \#(CompletionWords.tableModes.map { $0.rawValue + ":*" }.joined(separator: "|"))) _contagion_files "$word" ;;
              :*) offers='\#(modes.joined(separator: " ")) \#(lessons)' && _contagion_files "$word" ;;
              *) offers='\#(lessons)' && _contagion_files "$word" ;;
            esac
            ;;
        esac
        for offer in $offers; do
          if [[ $offer == "$word"* ]]; then COMPREPLY+=("$offer"); fi
        done
      }

      _contagion_files() {
        local file
        compopt -o filenames 2>/dev/null
        while IFS= read -r file; do COMPREPLY+=("$file"); done < <(compgen -f -- "$1")
      }

      complete -F _contagion contagion
      """#
    return [script]
  }

  private static func valueCase(for flag: Flag) -> String? {
    guard flag.placeholder != nil else { return nil }
    let action =
      flag.takesFile
      ? #"_contagion_files "$word""# : "offers='\(flag.words.joined(separator: " "))'"
    return "    \(flag.spellings.joined(separator: "|"))) \(action) ;;"
  }

  private static func flagsCase(for mode: Invocation.Mode) -> String {
    let flags = Flag.all.filter { $0.modes.contains(mode) }.map { "--" + $0.name }
    return "        \(mode.rawValue):-*) offers='\(flags.joined(separator: " "))' ;;"
  }
}

/// Tab completion for zsh.
enum ZshCompletion {
  static var lines: [String] {
    let modes = CompletionWords.modes.map { quoted("\($0.rawValue):\($0.summary)") }
    let lessons = Lesson.all.map { quoted("\($0.name):\($0.title)") }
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

/// Tab completion for fish.
enum FishCompletion {
  private static let complete: String = "complete -c contagion"

  static var lines: [String] {
    let examples = condition(for: .examples)
    let tables = CompletionWords.tableModes.map(\.rawValue).joined(separator: " ")
    return CompletionWords.modes.map {
      "\(complete) -n '\(condition(for: .interactive))' -a \($0.rawValue) -d \(quoted($0.summary))"
    }
      + Lesson.all.map {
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
