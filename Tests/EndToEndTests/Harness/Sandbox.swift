import Foundation

/// A current folder, a home and an environment that last for one test.
final class Sandbox {
  /// The built program, which lies beside the tests.
  static let program: String = {
    let tests = Bundle(for: Sandbox.self).bundleURL
    let folder = tests.pathExtension == "xctest" ? tests.deletingLastPathComponent() : tests
    return folder.appendingPathComponent("contagion").path
  }()

  /// Holds the other folders and the harness's own files. Short, because a socket's path must be.
  let root: String = "/tmp/contagion-" + UUID().uuidString.prefix(13)
  /// All that a child inherits.
  var environment: [String: String]

  /// The program's current folder.
  var folder: String { root + "/work" }
  var names: [String] {
    ((try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []).sorted()
  }

  init() throws {
    environment = [
      "PATH": ProcessInfo.processInfo.environment["PATH"] ?? "/usr/bin:/bin",
      "HOME": root + "/home", "XDG_STATE_HOME": root + "/state", "INPUTRC": "/dev/null",
      "LANG": "C.UTF-8", "TERM": "xterm-256color",
    ]
    environment["LD_LIBRARY_PATH"] = ProcessInfo.processInfo.environment["LD_LIBRARY_PATH"]
    for path in [folder, root + "/home"] {
      try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
    }
  }

  deinit { try? FileManager.default.removeItem(atPath: root) }

  subscript(name: String) -> String { folder + "/" + name }

  func text(_ name: String) -> String? { try? String(contentsOfFile: self[name], encoding: .utf8) }

  func put(_ text: String, in name: String) throws {
    try text.write(toFile: self[name], atomically: false, encoding: .utf8)
  }

  /// Runs the program to its end, with all of `input` ready from the start.
  /// - Parameter arguments: Separated by spaces.
  func run(_ arguments: String = "", input: String = "") async throws -> Outcome {
    let script = root + "/input-" + UUID().uuidString
    try input.write(toFile: script, atomically: false, encoding: .utf8)
    return try await Child([Self.program] + arguments.words, in: self, reading: script).outcome()
  }

  /// Starts the program, reading from a pipe that stays open.
  func start(_ arguments: String = "") throws -> Child {
    try Child([Self.program] + arguments.words, in: self)
  }

  /// Runs a shell's command line, in which `contagion` is the built program.
  func shell(_ line: String) async throws -> Outcome {
    let function = #"contagion() { "$0" "$@"; }; "#
    return try await Child(
      ["sh", "-c", function + line, Self.program], in: self, reading: "/dev/null"
    ).outcome()
  }
}
