import Foundation

/// A process in a sandbox, killed if it outlives its test. It writes to files, so never blocks.
final class Child {
  private let sandbox: Sandbox
  private let stem: String
  private var id: pid_t = 0
  private var input: Int32?
  private var status: Int32?

  var output: String { contents(of: stem + ".out") }
  var errors: String { contents(of: stem + ".err") }

  /// - Parameter file: Standard input. Without one, it is a pipe that `send` writes to.
  init(_ command: [String], in sandbox: Sandbox, reading file: String? = nil) throws {
    self.sandbox = sandbox
    stem = sandbox.root + "/" + UUID().uuidString
    if file == nil {
      // A named pipe can be opened close-on-exec in one call, so no other test's child holds it.
      mkfifo(stem + ".in", 0o600)
      input = open(stem + ".in", O_RDWR | O_CLOEXEC)
    }
    let wrapper = #"cd "$1" && exec <"$2" >"$3.out" 2>"$3.err" && shift 3 && exec "$@""#
    try spawn(
      ["/bin/sh", "-c", wrapper, "sh", sandbox.folder, file ?? stem + ".in", stem] + command)
  }

  deinit {
    if let input { close(input) }
    guard status == nil, id > 0 else { return }
    kill(id, SIGKILL)
    waitpid(id, nil, 0)
  }

  /// Writes text, which must fit the pipe's buffer.
  func send(_ text: String) {
    if let input { write(input, text, text.utf8.count) }
  }

  /// Call it only once the process has printed something, and so has opened the pipe.
  func closeInput() {
    if let input = input.take() { close(input) }
  }

  func signal(_ number: Int32) {
    if status == nil { kill(id, number) }
  }

  func wait(for text: String) async throws {
    try await eventually {
      output.contains(text) ? () : nil
    } orElse: {
      "'\(text)' was never printed:\n\(output.suffix(2_000))\n\(errors)"
    }
  }

  /// Waits for the process to end.
  func outcome() async throws -> Outcome {
    let status = try await eventually(reap) {
      "The process never ended:\n\(output.suffix(2_000))\n\(errors)"
    }
    return Outcome(status: status, output: output, errors: errors)
  }

  private func reap() -> Int32? {
    var raw: Int32 = 0
    if status == nil, waitpid(id, &raw, WNOHANG) == id {
      status = raw & 0x7F == 0 ? raw >> 8 : 128 + raw & 0x7F
    }
    return status
  }

  private func contents(of path: String) -> String {
    String(decoding: FileManager.default.contents(atPath: path) ?? Data(), as: UTF8.self)
  }

  /// The test's thread blocks signals, and its process ignores some. The child starts afresh.
  private func spawn(_ arguments: [String]) throws {
    #if canImport(Glibc)
      var attributes = posix_spawnattr_t()
    #else
      var attributes: posix_spawnattr_t?
    #endif
    posix_spawnattr_init(&attributes)
    defer { posix_spawnattr_destroy(&attributes) }
    var (none, all) = (sigset_t(), sigset_t())
    sigemptyset(&none)
    sigfillset(&all)
    posix_spawnattr_setsigmask(&attributes, &none)
    posix_spawnattr_setsigdefault(&attributes, &all)
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))

    let words = arguments.map { strdup($0) }
    let variables = sandbox.environment.map { strdup("\($0)=\($1)") }
    defer { for text in words + variables { free(text) } }
    let failure = posix_spawn(&id, arguments[0], nil, &attributes, words + [nil], variables + [nil])
    guard failure == 0 else {
      throw HarnessFailure(description: "Cannot start \(arguments): error \(failure).")
    }
  }
}
