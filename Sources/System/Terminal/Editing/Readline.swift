@preconcurrency import CReadline
import CTerminal
import Libc

/// GNU readline as a pure editing engine: it never reads from, or writes to, the terminal.
///
/// Invariant: readline is called only on the main actor, so its callbacks run there too, and
/// its buffers are copied before the next call can move them.
@MainActor
enum Readline {
  /// The rest of the key being fed.
  private static var pendingBytes: ArraySlice<UInt8> = []
  private static var outcome: EditingOutcome = .editing

  /// What a command is given if it reads on past the end of the key: the two ways to cancel.
  private static let cuesToGiveUp: [UInt8] = [ASCII.escape, ASCII.bell].flatMap { [$0, $0, $0] }
  private static var unusedCues: ArraySlice<UInt8> = []
  private static var wasAborted: Bool = false

  static var line: [UInt8] {
    Array(UnsafeRawBufferPointer(start: rl_line_buffer, count: max(0, Int(rl_end))))
  }

  /// In bytes.
  static var cursor: Int { max(0, Int(min(rl_point, rl_end))) }

  static var isSearching: Bool { isInState(RL_STATE_ISEARCH) }
  private static var isInViMode: Bool { rl_editing_mode == 0 }

  /// What readline shows in place of the prompt during a search or a repeat count.
  static var temporaryPrompt: String? {
    guard isInState(RL_STATE_ISEARCH | RL_STATE_NUMERICARG) else { return nil }
    return rl_display_prompt.map { String(cString: $0) }
  }

  private static func isInState(_ flags: Int32) -> Bool {
    rl_readline_state & UInt(flags) != 0
  }

  static func installInputHooks() {
    rl_getc_function = { _ in
      let byte: UInt8? = MainActor.assumeIsolated { Readline.nextByte() }
      // This jumps back into `rl_callback_read_char`, so the closure must hold nothing to release.
      return byte.map(Int32.init) ?? rl_abort(0, 0)
    }
    rl_input_available_hook = { MainActor.assumeIsolated { Readline.pendingBytes.isEmpty ? 0 : 1 } }
  }

  /// `nil` once a command has ignored every cue, and would wait for ever.
  private static func nextByte() -> UInt8? {
    let byte: UInt8? = pendingBytes.popFirst() ?? unusedCues.popFirst()
    if byte == nil { wasAborted = true }
    return byte
  }

  /// Drops the line and all that belongs to it, and starts an empty one.
  static func startLine(history: [String]) {
    rl_free_line_state()
    cancelPendingCommand()
    rl_replace_line("", 0)
    rl_callback_handler_remove()

    // Readline hangs undo lists on the entries that were edited, and is apt to free one twice.
    clear_history()
    for line in history { add_history(line) }

    rl_callback_handler_install("") { buffer in
      let line: String? = buffer.map { String(cString: $0) }
      rl_free(buffer)
      MainActor.assumeIsolated { Readline.outcome = line.map { .accepted($0) } ?? .endOfInput }
    }
  }

  /// Runs the bytes of one key.
  private static func run(_ bytes: [UInt8]) -> EditingOutcome {
    let before: (line: [UInt8], cursor: Int) = (line, cursor)
    outcome = .editing
    wasAborted = false
    pendingBytes = bytes[...]
    unusedCues = cuesToGiveUp[...]
    while !pendingBytes.isEmpty, outcome == .editing { rl_callback_read_char() }
    pendingBytes = []
    if wasAborted { restore(before.line, cursor: before.cursor) }
    blankOutBrokenText()
    return outcome
  }

  /// An aborted command may have been using the line for a question of its own.
  private static func restore(_ line: [UInt8], cursor: Int) {
    rl_readline_state &= ~UInt(RL_STATE_MOREINPUT | RL_STATE_DISPATCHING)
    rl_replace_line(String(decoding: line, as: UTF8.self), 1)
    rl_point = Int32(cursor)
  }

  /// Readline's completion and vi's moves loop for ever on a NUL or half a character, which vi's
  /// `.` can leave, and on a character that is newer than the C library.
  private static func blankOutBrokenText() {
    let bytes = line
    var index = 0
    while index < bytes.count {
      let length = max(1, (~bytes[index]).leadingZeroBitCount)
      let isSafe = isSafe(bytes[index...].prefix(length))
      if !isSafe { rl_line_buffer[index] = CChar(UInt8(ascii: " ")) }
      index += isSafe ? length : 1
    }
  }

  private static func isSafe(_ character: ArraySlice<UInt8>) -> Bool {
    guard let scalar = String(validating: character, as: UTF8.self)?.unicodeScalars.first else {
      return false
    }
    return scalar.isASCII ? scalar != "\0" : !isInViMode || terminal_scalar_width(scalar.value) >= 0
  }

  static func insert(_ text: String) {
    endSearch()
    cancelPendingCommand()
    rl_point = Int32(cursor)
    rl_insert_text(text)
    blankOutBrokenText()
  }

  /// Removes any excess from just before the cursor, where it has just been put.
  static func limitLine(to limit: Int) {
    guard rl_end > limit else { return }
    let bytes = line
    let excess = bytes.count - limit
    var end = cursor >= excess ? cursor : bytes.count
    var start = end - excess
    while start > 0, bytes[start].isUTF8Continuation { start -= 1 }
    while end < bytes.count, bytes[end].isUTF8Continuation { end += 1 }
    rl_delete_text(Int32(start), Int32(end))
    rl_point = min(rl_point, Int32(start))
    rl_mark = min(rl_mark, rl_end)
  }

  /// Leaves Ctrl-R's match on the line.
  private static func endSearch() {
    if isSearching { _ = run([ASCII.newline]) }
  }

  /// Forgets a prefix key, a repeat count or a command that awaits its character.
  private static func cancelPendingCommand() {
    // Each call undoes one state, and vi's `d2` is in two.
    for _ in 0..<3 { rl_callback_sigcleanup() }
  }

  /// Runs a key, unless it is one that would crash readline or end up as text.
  static func press(_ key: Key) -> EditingOutcome {
    // A prefix key crashes a search, and control characters do not belong in one.
    let isPrefix = key.isEscapeSequence || key.name == .control("x") || key.bytes == [0]
    if isPrefix { endSearch() }

    // In emacs mode a lone ESC would silently turn the next key into an Alt key.
    if key.name == .escape, !isInViMode {
      endSearch()
      cancelPendingCommand()
      return .editing
    }

    // Otherwise a waiting command would take the ESC, and the rest would be typed. In vi mode,
    // what looks like an Alt key is a quick ESC and then a command.
    let isSpecialKey = key.isEscapeSequence && key.bytes.count > 2
    if isSpecialKey || key.isEscapeSequence && !isInState(RL_STATE_NUMERICARG) {
      cancelPendingCommand()
    }
    if isSpecialKey || key.isEscapeSequence && !isInViMode, !isBound(key.bytes) { return .editing }

    // A search has its own use for a newline.
    return run(key.name == .enter && isSearching ? [UInt8(ascii: "\r")] : key.bytes)
  }

  private static func isBound(_ bytes: [UInt8]) -> Bool {
    var kind: Int32 = 0
    let sequence: [CChar] = bytes.map { CChar(truncatingIfNeeded: $0) }
    return rl_function_of_keyseq_len(sequence, sequence.count, nil, &kind) != nil && kind != ISKMAP
  }
}

extension Readline {
  private static var isSetUp: Bool = false

  /// Set after the user's inputrc, so that they hold whatever it says.
  private static let forcedVariables: KeyValuePairs<String, String> = [
    "enable-bracketed-paste": "off",
    "blink-matching-paren": "off",
    "bell-style": "none",
    "isearch-terminators": #""\e\C-j""#,
    "show-all-if-ambiguous": "on",
    "convert-meta": "off",
    "input-meta": "on",
  ]

  static let bannedCommands: [String] = [
    // These corrupt the undo lists of edited history.
    "operate-and-get-next", "vi-editing-mode", "vi-search", "vi-search-again",
    "non-incremental-forward-search-history", "non-incremental-forward-search-history-again",
    "non-incremental-reverse-search-history", "non-incremental-reverse-search-history-again",
    // These expect to own the terminal.
    "bracketed-paste-begin", "clear-screen", "clear-display", "redraw-current-line",
    // These put control characters in the line.
    "quoted-insert", "tab-insert",
    // These would undo the guards, or get round them.
    "re-read-init-file", "execute-named-command",
  ]

  /// Cuts readline off from the terminal and reads the user's inputrc. The order matters.
  static func setUp() {
    guard !isSetUp else { return }
    isSetUp = true

    useUnicodeLocale()
    rl_catch_signals = 0
    rl_catch_sigwinch = 0
    rl_change_environment = 0
    rl_prep_term_function = nil
    rl_deprep_term_function = nil
    rl_instream = fopen("/dev/null", "r")
    rl_outstream = fopen("/dev/null", "w")
    rl_readline_name = permanentString("contagion")

    // With a redisplay function already set, readline would skip the terminal's own keys.
    rl_initialize()
    rl_redisplay_function = {}

    installInputHooks()
    ReadlineCompletion.installHooks()
    for (name, value) in forcedVariables { rl_variable_bind(name, value) }
    bindKeys()
  }

  /// A C string for readline to keep. It is never freed.
  static func permanentString(_ text: String) -> UnsafePointer<CChar>? {
    UnsafePointer(strdup(text))
  }

  /// Readline drops non-ASCII input in other locales, and rereads the variables for each line.
  private static func useUnicodeLocale() {
    for name in ["", "C.UTF-8", "en_US.UTF-8"] where setlocale(LC_CTYPE, name) != nil {
      let isUnicode = mblen("é", 2) == 2
      guard isUnicode else { continue }
      if !name.isEmpty { setenv("LC_ALL", name, 1) }
      return
    }
  }

  private static func bindKeys() {
    // Terminals send more forms of these keys than their terminfo entries admit to.
    let bindings: [(command: String, sequences: [String])] = [
      ("beginning-of-line", ["[H", "OH", "[1~", "[7~"]),
      ("end-of-line", ["[F", "OF", "[4~", "[8~"]),
      ("delete-char", ["[3~"]),
      ("backward-word", ["[1;5D", "[1;3D", "Od"]),
      ("forward-word", ["[1;5C", "[1;3C", "Oc"]),
    ]
    for name in ["emacs", "vi-insert", "vi-command"] {
      guard let keymap = rl_get_keymap_by_name(name) else { continue }
      for (command, sequences) in bindings {
        for sequence in sequences {
          rl_bind_keyseq_if_unbound_in_map("\\e" + sequence, rl_named_function(command), keymap)
        }
      }
      for command in bannedCommands { rl_unbind_command_in_map(command, keymap) }
      ReadlineHistorySearch.replaceReadlinesOwn(in: keymap)
    }
    // Vi's search keys get the incremental search instead.
    let viCommands = rl_get_keymap_by_name("vi-command")
    rl_bind_keyseq_if_unbound_in_map("/", rl_reverse_search_history, viCommands)
    rl_bind_keyseq_if_unbound_in_map("?", rl_forward_search_history, viCommands)
  }
}
