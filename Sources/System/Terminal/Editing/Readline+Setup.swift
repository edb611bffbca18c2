@preconcurrency import CReadline
import Libc

extension Readline {
  private static var isSetUp: Bool = false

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
    bindEditingKeys()
    applyGuards()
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

  /// Terminals send more forms of these keys than their terminfo entries admit to.
  private static func bindEditingKeys() {
    let bindings: [(command: String, sequences: [String])] = [
      ("beginning-of-line", ["[H", "OH", "[1~", "[7~"]),
      ("end-of-line", ["[F", "OF", "[4~", "[8~"]),
      ("delete-char", ["[3~"]),
      ("backward-word", ["[1;5D", "[1;3D", "Od"]),
      ("forward-word", ["[1;5C", "[1;3C", "Oc"]),
    ]
    for keymap in keymaps {
      for (command, sequences) in bindings {
        for sequence in sequences {
          rl_bind_keyseq_if_unbound_in_map("\\e" + sequence, rl_named_function(command), keymap)
        }
      }
    }
  }

  static var keymaps: [Keymap] {
    let names: [String] = ["emacs", "vi-insert", "vi-command"]
    return names.compactMap { rl_get_keymap_by_name($0) }
  }
}
