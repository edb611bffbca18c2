import CPlatform
import Libc

/// Another program, fed bytes and asked for its output. No shell sees its arguments, it has no
/// terminal, and it is killed if it is still running when this object goes.
///
/// Use it from one thread: on Linux the child also dies with the thread that started it.
package final class ChildProcess {
  private static let pollMilliseconds: Int32 = 10

  private let program: String
  /// `nil` once the child has ended.
  private var identifier: pid_t?
  private var input: OpenFile?
  /// Files and not pipes, so the child never waits for a reader, and can seek in its output.
  private let output: OpenFile
  private let errors: OpenFile
  private let checkCancellation: () throws -> Void

  /// `checkCancellation` is called throughout every wait, and ends it by throwing.
  package init(
    _ program: String, arguments: [String], ifMissing advice: String? = nil,
    checkCancellation: @escaping () throws -> Void = {}
  ) throws(ProcessProblem) {
    self.program = program
    self.checkCancellation = checkCancellation
    do throws(SystemError) {
      output = try OpenFile(platform_open_scratch())
      errors = try OpenFile(platform_open_scratch())
      var ends: [Int32] = [-1, -1]
      try SystemError.check(platform_open_channel(&ends))
      input = try OpenFile(ends[0])
      identifier = try Self.spawn([program] + arguments, try OpenFile(ends[1]), output, errors)
    } catch {
      if error.code == ENOENT, let advice { throw ProcessProblem(description: advice) }
      throw .failed(program, reason: String(cString: strerror(error.code)))
    }
  }

  deinit {
    guard let identifier else { return }
    kill(-identifier, SIGKILL)
    _ = try? SystemError.check(waitpid(identifier, nil, 0))
  }

  package func send(_ bytes: [UInt8]) throws {
    var rest = bytes[...]
    while !rest.isEmpty {
      try checkCancellation()
      guard let input, let sent = try? input.sendSome(rest) else {
        try awaitSuccess()
        throw ProcessProblem.failed(program, reason: "it stopped reading its input")
      }
      rest.removeFirst(sent)
      var request = pollfd(fd: input.number, events: Int16(POLLOUT), revents: 0)
      if !rest.isEmpty { poll(&request, 1, Self.pollMilliseconds) }
    }
  }

  /// Ends the input, waits for the child to succeed, and hands over its output in pieces.
  package func finish(output receive: ([UInt8]) throws -> Void = { _ in }) throws {
    try awaitSuccess()
    var offset = 0
    while case let piece = try read(output, from: offset), !piece.isEmpty {
      try receive(piece)
      offset += piece.count
    }
  }

  /// The same into a file, which must not be left empty.
  package func finish(into file: any FileWriter) throws {
    try finish(output: file.write)
    if try read(output, from: 0, count: 1).isEmpty {
      throw ProcessProblem.failed(program, reason: "it wrote nothing")
    }
  }

  /// Ends the input, waits for the child however it ends, and returns the lines that it wrote.
  package func lines() throws -> (output: [String], errors: [String], ending: String?) {
    let ending = try awaitEnd()
    return (try lines(of: output), try lines(of: errors), ending)
  }

  private func awaitSuccess() throws {
    guard let ending = try awaitEnd() else { return }
    let complaint = try lines(of: errors).first
    throw ProcessProblem.failed(program, reason: complaint.map { "\($0.prefix(200))" } ?? ending)
  }

  /// Returns how the child ended, unless it succeeded.
  private func awaitEnd() throws -> String? {
    input = nil
    var status: Int32 = 0
    while let identifier, waitpid(identifier, &status, WNOHANG) == 0 {
      try checkCancellation()
      poll(nil, 0, Self.pollMilliseconds)
    }
    identifier = nil
    guard status != 0 else { return nil }
    let signal = status & 0x7F
    return signal == 0 ? "exit status \(status >> 8)" : "stopped by signal \(signal)"
  }

  private func lines(of file: OpenFile) throws(ProcessProblem) -> [String] {
    try read(file, from: 0, count: .max).split(separator: UInt8(ascii: "\n")).map {
      String(decoding: $0, as: UTF8.self)
    }
  }

  private func read(_ file: OpenFile, from offset: Int, count: Int = 1 << 20) throws(ProcessProblem)
    -> [UInt8]
  {
    guard let bytes = try? file.read(from: offset, count: count) else {
      throw .failed(program, reason: "its output could not be read")
    }
    return bytes
  }

  /// The C strings live only for the call.
  private static func spawn(
    _ words: [String], _ input: OpenFile, _ output: OpenFile, _ errors: OpenFile
  ) throws(SystemError) -> pid_t {
    let strings = words.map { strdup($0.systemName) }
    defer { for string in strings { free(string) } }
    defer { withExtendedLifetime(input) {} }
    return try SystemError.check(
      platform_spawn(strings + [nil], input.number, output.number, errors.number))
  }
}

/// Why another program did not do its work.
package struct ProcessProblem: Error, Equatable, CustomStringConvertible {
  package let description: String

  package static func failed(_ program: String, reason: String) -> Self {
    let advice = "Check that it works on its own, or reinstall it."
    return Self(description: "\(program) failed (\(reason)). \(advice)")
  }
}

/// What a process has taken so far.
package struct ProcessCost: Sendable {
  package static var current: ProcessCost {
    let cost = platform_cost_so_far()
    return ProcessCost(processorTime: .microseconds(cost.microseconds), peakMemory: cost.peak_bytes)
  }

  /// Of all its threads together.
  package let processorTime: Duration
  /// In bytes.
  package let peakMemory: Int
}
