@preconcurrency import CReadline
import Libc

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
      let isUnicode: Bool = mblen("é", 2) == 2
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
