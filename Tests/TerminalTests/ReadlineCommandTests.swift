@preconcurrency import CReadline
import Foundation
import ScreenDoubles
import Testing

@testable import Terminal

/// Commands that an inputrc may bind. Each test has a process of its own, since readline is global,
/// and an alarm ends that process if a command never returns.
struct ReadlineCommandTests {
  @Test func noCommandOfThisReadlineWaitsForKeys() async {
    await #expect(processExitsWith: .success) {
      await MainActor.run {
        let editor: LineEditor = makeEditor()
        // Readline defines the extra one only for capital letters.
        let untried: [String] = Readline.bannedCommands + ["do-lowercase-version"]
        let names: [String] = commandNames().filter { !untried.contains($0) }
        #expect(names.count > 100)
        for name in names {
          editor.setText("one two")
          press(rl_named_function(name), in: editor)
          rl_variable_bind("editing-mode", "emacs")
          editor.clear()
          #expect(finishLine(with: "ok", in: editor) == .accepted("ok"), "After \(name)")
        }
      }
    }
  }

  @Test func aCommandThatNeverStopsReadingIsAbortedAndTheLineKept() async {
    await #expect(processExitsWith: .success) {
      await MainActor.run {
        let editor: LineEditor = makeEditor()
        editor.setText("infect")
        press(
          { _, _ in
            rl_replace_line("", 0)
            rl_point = 0
            while true { rl_insert(1, rl_read_key()) }
          }, in: editor)
        #expect(finishLine(with: " all", in: editor) == .accepted("infect all"))
      }
    }
  }

  /// Readline 8.3 puts `execute-named-command` there.
  @Test func altXLeavesTheLineAlone() async {
    await #expect(processExitsWith: .success) {
      await MainActor.run {
        let editor: LineEditor = makeEditor()
        editor.setText("infect")
        _ = editor.feed(Key(name: .other, bytes: [ASCII.escape, UInt8(ascii: "x")]))
        #expect(finishLine(with: " all", in: editor) == .accepted("infect all"))
      }
    }
  }
}

@MainActor
private func makeEditor() -> LineEditor {
  // The test's threads block the signal, so one of them has to let it in.
  var signals: sigset_t = sigset_t()
  sigemptyset(&signals)
  pthread_sigmask(SIG_SETMASK, &signals, nil)
  alarm(60)
  setenv("INPUTRC", "/dev/null", 1)
  let editor: LineEditor = LineEditor(historyPath: nil)
  editor.remember(["step 1", "step 2"])
  return editor
}

@MainActor
private func commandNames() -> [String] {
  guard let list = rl_funmap_names() else { return [] }
  defer { rl_free(list) }
  return sequence(first: list, next: { $0 + 1 }).prefix { $0.pointee != nil }
    .compactMap { $0.pointee.map { String(cString: $0) } }
}

@MainActor
private func press(_ command: (@convention(c) (Int32, Int32) -> Int32)?, in editor: LineEditor) {
  // On any key but a digit, `digit-argument` calls itself until the stack is full.
  rl_bind_keyseq("\\e1", command)
  _ = editor.feed(Key(name: .other, bytes: [ASCII.escape, UInt8(ascii: "1")]))
}

@MainActor
private func finishLine(with text: String, in editor: LineEditor) -> EditingOutcome {
  for character in text { _ = editor.feed(Key(.character(character))) }
  return editor.feed(Key(.enter))
}
