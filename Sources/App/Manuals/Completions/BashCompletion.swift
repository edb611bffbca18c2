import Commands

/// Tab completion for bash. It needs nothing from the bash-completion package.
enum BashCompletion {
  static var lines: [String] {
    let modes = CompletionWords.modes.map(\.rawValue)
    let lessons = CompletionWords.lessons.map(\.name).joined(separator: " ")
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
    let flags = CompletionWords.flags(for: mode).map { "--" + $0.name }
    return "        \(mode.rawValue):-*) offers='\(flags.joined(separator: " "))' ;;"
  }
}
