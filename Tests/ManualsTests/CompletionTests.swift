import Testing

@testable import Manuals

/// What follows `contagion`, and the one word that Tab makes of its end. Empty is no offer.
private let cases: [(typed: String, word: String)] = [
  ("sw", "sweep"), ("thre", "threshold"), ("run thre", "threshold"), ("run sw", ""),
  ("--group", "--group-size"), ("--color ne", "never"), ("--contacts ex", "exactly"),
  ("--var", ""), ("sweep x --var", "--vary"), ("run x --pau", ""), ("--pau", "--paused"),
  ("run pup", "pupils.txt"), ("sweep x --out pup", "pupils.txt"), ("--seed pup", ""),
  ("-n pup", ""), ("examples pup", ""), ("rep", "report"), ("fit x --data pup", "pupils.txt"),
  ("data x --as new_c", "new_cases"), ("data thre", ""), ("report pup", "pupils.txt"),
  ("run x --cur", ""),
]

/// Each script is run by its own shell.
@Suite(.serialized) struct CompletionTests {
  private func check(_ lines: [String], by command: [String]) throws {
    let files = ["_contagion": lines.joined(separator: "\n"), "pupils.txt": ""]
    let words = try output(of: command + cases.map { "contagion " + $0.typed }, files: files)
    #expect(words == cases.map { $0.word + "\n" }.joined())
  }

  @Test func bash() throws {
    let driver = """
      source ./_contagion
      for line; do
        COMP_WORDS=($line); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _contagion; echo "${COMPREPLY[*]}"
      done
      """
    try check(BashCompletion.lines, by: ["bash", "-c", driver, "bash"])
  }

  @Test(needs("fish")) func fish() throws {
    // Fish also offers loose matches, such as the word's letters in the middle of another.
    let driver = """
      source ./_contagion
      for line in $argv
        set word (string split ' ' -- $line)[-1]
        echo (complete -C $line | string replace -r '\\t.*' '' | string match -- "$word*")
      end
      """
    try check(FishCompletion.lines, by: ["fish", "-c", driver])
  }

  @Test(needs("zsh")) func zsh() throws {
    // Zsh completes only at a terminal, so a second one is typed at, and records its lines.
    let driver = #"""
      print -r 'fpath=($PWD $fpath); autoload compinit; compinit -u -D; bindkey -e
        contagion() { print -r -- ${@[-1]%=} >> words }
        _note() { local old=$BUFFER; zle complete-word; [[ $BUFFER != $old ]] || BUFFER=contagion }
        zle -N _note; bindkey "^I" _note' > .zshrc
      zmodload zsh/zpty
      zpty shell zsh -d -i
      for line; do zpty -w shell $line$'\t'; done
      zpty -w shell exit
      zpty -r shell > /dev/null
      cat words
      """#
    try check(ZshCompletion.lines, by: ["zsh", "-f", "-c", driver, "zsh"])
  }
}
