@preconcurrency import CReadline
import Platform

/// Connects readline's Tab to a Swift closure, and catches the matches that it would print.
///
/// Invariant: the strings handed to readline come from `strdup`, and are its to free. Those that
/// come from readline are copied at once. The hooks run on the main actor, as `Readline` states.
@MainActor
enum ReadlineCompletion {
  static var completer: LineEditing.Completer?
  static var suggestions: [String] = []

  /// The matches that readline has yet to collect.
  private static var matches: ArraySlice<String> = []

  static func installHooks() {
    readline_set_word_breaks(Readline.permanentString(" \t;"))
    rl_completer_quote_characters = Readline.permanentString("\"")
    rl_filename_quote_characters = Readline.permanentString(" ;#")

    rl_attempted_completion_function = { word, start, _ in
      let text: String = word.map { String(cString: $0) } ?? ""
      MainActor.assumeIsolated { ReadlineCompletion.findMatches(for: text, at: Int(start)) }
      return rl_completion_matches(word) { _, _ in
        MainActor.assumeIsolated { ReadlineCompletion.matches.popFirst() }.flatMap { strdup($0) }
      }
    }

    rl_completion_display_matches_hook = { list, count, _ in
      // The first entry is the prefix that the matches share.
      let entries: [String] = UnsafeBufferPointer(start: list, count: Int(count) + 1).dropFirst()
        .compactMap { $0.map { String(cString: $0) } }
      MainActor.assumeIsolated { ReadlineCompletion.suggest(entries) }
    }

    installFileNameHooks()
  }

  /// The line holds only UTF-8, so other bytes in a name are in it as their stand-ins.
  private static func installFileNameHooks() {
    rl_filename_rewrite_hook = { name, _ in name.flatMap { strdup(String(systemName: $0)) } }
    rl_directory_rewrite_hook = { path in
      guard let typed = path?.pointee else { return 0 }
      path?.pointee = strdup(String(cString: typed).systemName)
      rl_free(typed)
      return 1
    }
    rl_filename_stat_hook = rl_directory_rewrite_hook
  }

  private static func findMatches(for word: String, at start: Int) {
    let lineBeforeWord = String(decoding: Readline.line.prefix(max(0, start)), as: UTF8.self)
    let words: [String]? = if let completer { completer(lineBeforeWord, word) } else { [] }
    matches = (words ?? []).filter { $0.lowercased().hasPrefix(word.lowercased()) }[...]
    // Given no matches, readline may go on to its own, which are file names.
    rl_attempted_completion_over = words == nil ? 0 : 1
    // A value follows `name=` with no space.
    rl_completion_suppress_append = matches.first?.last == "=" ? 1 : 0
  }

  private static func suggest(_ entries: [String]) {
    let areFiles = rl_filename_completion_desired != 0
    suggestions = areFiles ? entries.map { String($0.split(separator: "/").last ?? "/") } : entries
  }
}
