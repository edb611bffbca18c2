import Foundation
import Platform
import TestSupport
import Testing

struct ChildProcessTests {
  struct Cancelled: Error {}

  func output(of program: String, _ arguments: [String], input: [UInt8] = []) throws -> [UInt8] {
    let child = try ChildProcess(program, arguments: arguments)
    try child.send(input)
    var output: [UInt8] = []
    try child.finish { output += $0 }
    return output
  }

  @Test func passesMoreThanAPipeHolds() throws {
    let bytes = Array(String(repeating: "0123456", count: 400_000).utf8)
    #expect(try output(of: "cat", [], input: bytes) == bytes)
  }

  @Test func argumentsStayText() throws {
    #expect(try output(of: "printf", ["%s", "$HOME; *"]) == Array("$HOME; *".utf8))
  }

  @Test func reportsAMissingProgram() {
    #expect(throws: ProcessProblem.failed("no-such-program", reason: "No such file or directory")) {
      try output(of: "no-such-program", [])
    }
    let problem = #expect(throws: ProcessProblem.self) {
      try ChildProcess("no-such-program", arguments: [], ifMissing: "Install it.")
    }
    #expect(problem?.description == "Install it.")
  }

  @Test(arguments: [
    ("echo broken >&2; exit 3", "broken"), ("exit 3", "exit status 3"),
    ("kill -TERM $$", "stopped by signal 15"), ("exit 0", "it stopped reading its input"),
  ])
  func reportsAnEarlyEnd(script: String, reason: String) {
    #expect(throws: ProcessProblem.failed("sh", reason: reason)) {
      try output(of: "sh", ["-c", script], input: [UInt8](repeating: 0, count: 1 << 23))
    }
  }

  @Test func cancellingKillsTheChild() throws {
    let folder = try ScratchFolder()
    func identifier() -> pid_t? { (try? folder.text("id")).flatMap { pid_t($0) } }
    #expect(throws: Cancelled.self) {
      let arguments = ["-c", "printf $$ > \"$0\"; exec sleep 1000", folder["id"]]
      try ChildProcess("sh", arguments: arguments) { if identifier() != nil { throw Cancelled() } }
        .finish { _ in }
    }
    #expect(kill(try #require(identifier()), 0) == -1)
  }
}
