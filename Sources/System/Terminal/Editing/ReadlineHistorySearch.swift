@preconcurrency import CReadline
import Libc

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
    let isRepeated: Bool = start < history_length && last?.line == line && last?.cursor == cursor
    let text: [UInt8] = (isRepeated ? last?.text : nil) ?? Array(line.prefix(cursor))
    let end: Int32 = direction < 0 ? -1 : history_length
    let match: Int32? = stride(from: start + direction, to: end, by: Int(direction)).first {
      guard let entry = history_get(history_base + $0)?.pointee.line else { return false }
      let bytes: [UInt8] = Array(UnsafeRawBufferPointer(start: entry, count: strlen(entry)))
      return bytes != line && (bytes.starts(with: text) || anywhere && bytes.contains(text))
    }

    // Beyond the newest match is the line that was being typed.
    rl_get_previous_history(start - (match ?? (direction < 0 ? start : history_length)), 0)
    if match != nil, !anywhere, !text.isEmpty { rl_point = min(Int32(text.count), rl_end) }
    last = (text, Readline.line, Readline.cursor)
  }
}
