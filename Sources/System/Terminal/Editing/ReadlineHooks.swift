@preconcurrency import CReadline
import Libc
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
      let text = word.map { String(cString: $0) } ?? ""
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

/// Stands in for `history-search-backward` and its kin, which many an inputrc puts on the arrows.
///
/// Readline 8.2's own free an edited entry's undo list twice. These only count the way to a match,
/// and go there as the plain arrows do.
///
/// Invariant: readline's strings are copied at once, and the lists that it hands over are freed.
@MainActor
enum ReadlineHistorySearch {
  private typealias Command = @convention(c) (Int32, Int32) -> Int32

  /// What was sought and what was found, so that a second press seeks the same.
  private static var last: (text: [UInt8], line: [UInt8], cursor: Int)?

  static func replaceReadlinesOwn(in keymap: Keymap) {
    let commands: KeyValuePairs<String, Command> = [
      "history-search-backward": { _, _ in ReadlineHistorySearch.search(-1, anywhere: false) },
      "history-search-forward": { _, _ in ReadlineHistorySearch.search(1, anywhere: false) },
      "history-substring-search-backward": { _, _ in
        ReadlineHistorySearch.search(-1, anywhere: true)
      },
      "history-substring-search-forward": { _, _ in
        ReadlineHistorySearch.search(1, anywhere: true)
      },
    ]
    for (name, command) in commands {
      guard let list = rl_invoking_keyseqs_in_map(rl_named_function(name), keymap) else { continue }
      for entry in sequence(first: list, next: { $0 + 1 }).prefix(while: { $0.pointee != nil }) {
        rl_bind_keyseq_in_map(entry.pointee, command, keymap)
        rl_free(entry.pointee)
      }
      rl_free(list)
    }
  }

  private nonisolated static func search(_ direction: Int32, anywhere: Bool) -> Int32 {
    MainActor.assumeIsolated { move(direction, anywhere: anywhere) }
    return 0
  }

  private static func move(_ direction: Int32, anywhere: Bool) {
    let (line, cursor, start) = (Readline.line, Readline.cursor, where_history())
    let isRepeated = start < history_length && last?.line == line && last?.cursor == cursor
    let text: [UInt8] = (isRepeated ? last?.text : nil) ?? Array(line.prefix(cursor))
    let end: Int32 = direction < 0 ? -1 : history_length
    let match: Int32? = stride(from: start + direction, to: end, by: Int(direction)).first {
      guard let entry = history_get(history_base + $0)?.pointee.line else { return false }
      let bytes = Array(UnsafeRawBufferPointer(start: entry, count: strlen(entry)))
      return bytes != line && (bytes.starts(with: text) || anywhere && bytes.contains(text))
    }

    // Beyond the newest match is the line that was being typed.
    rl_get_previous_history(start - (match ?? (direction < 0 ? start : history_length)), 0)
    if match != nil, !anywhere, !text.isEmpty { rl_point = min(Int32(text.count), rl_end) }
    last = (text, Readline.line, Readline.cursor)
  }
}
