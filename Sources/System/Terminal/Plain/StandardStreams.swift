import Dispatch
import Libc
import Platform

/// Reads lines from a pipe, a file or a terminal in its ordinary mode.
///
/// It blocks on a queue of its own, because a read source never fires on `/dev/null` and can
/// miss the end of a pipe.
/// Invariant: `splitter` is touched only on that queue, which is serial.
@MainActor
package final class StandardInput: LineSource {
  private let descriptor: Descriptor
  private let queue: DispatchQueue = DispatchQueue(label: "terminal.lines")
  private nonisolated(unsafe) var splitter: LineSplitter = LineSplitter()

  package init(descriptor: Descriptor = .standardInput) {
    self.descriptor = descriptor
  }

  package func next(
    idle: @escaping @MainActor () -> Void, deliver: @escaping @MainActor (Line) -> Void
  ) {
    queue.async { [self] in
      var hasIdled = false
      while true {
        if let line = splitter.next() { return DispatchQueue.main.async { deliver(line) } }
        if !hasIdled, !descriptor.isReadable() {
          hasIdled = true
          DispatchQueue.main.async { idle() }
        }
        splitter.supply(descriptor.readSome())
      }
    }
  }
}

/// Cuts a stream of bytes into lines, keeping no more than one line and one chunk.
struct LineSplitter {
  private var unread: ArraySlice<UInt8> = []
  private var line: [UInt8] = []
  private var length: Int = 0
  private var hasEnded: Bool = false

  /// Supplies more bytes, after `next()` has returned `nil`. No bytes means the end of input.
  mutating func supply(_ chunk: [UInt8]) {
    unread = chunk[...]
    hasEnded = chunk.isEmpty
  }

  /// The next line, or `nil` if it takes more bytes to tell.
  mutating func next() -> Line? {
    let piece: ArraySlice<UInt8> = unread.prefix { $0 != ASCII.newline }
    unread.removeFirst(piece.count)
    length += piece.count
    if length <= Line.lengthLimit { line += piece }

    if unread.popFirst() == nil {
      guard hasEnded else { return nil }
      guard length > 0 else { return .end }
    }
    defer {
      line = []
      length = 0
    }
    return length <= Line.lengthLimit ? .text(String(systemBytes: line)) : .tooLong
  }
}

/// Writes lines to standard output and standard error.
///
/// Nothing is buffered, so the two stay in order. Every control character in the text is spelt
/// out, a newline included, so that echoed input can neither forge a line nor steer a terminal.
@MainActor
package final class StandardOutput: TextOutput {
  package private(set) var hasPrintedError: Bool = false

  private let isASCII: Bool
  private let output: Descriptor
  private let errors: Descriptor
  private let exitProcess: @MainActor (Int32) -> Void
  /// The process may take a while to exit, and the cause is told once.
  private var isBroken: Bool = false

  /// - Parameter exitProcess: Called with an exit status when the output can no longer be written.
  package init(
    ascii: Bool = false, output: Descriptor = .standardOutput, errors: Descriptor = .standardError,
    exitProcess: @escaping @MainActor (Int32) -> Void = { exit($0) }
  ) {
    isASCII = ascii
    self.output = output
    self.errors = errors
    self.exitProcess = exitProcess
    signal(SIGPIPE, SIG_IGN)
  }

  package func print(_ line: String) {
    send(encode(line) + [ASCII.newline])
  }

  package func printError(_ line: String) {
    hasPrintedError = hasPrintedError || line.hasPrefix("error: ")
    errors.writeAll(encode(line) + [ASCII.newline])
  }

  package func prompt(_ text: String) {
    send(encode(text))
  }

  private func send(_ bytes: [UInt8]) {
    guard !isBroken, let failure = output.writeAll(bytes) else { return }
    isBroken = true
    guard failure != EPIPE else { return exitProcess(128 + SIGPIPE) }
    printError("error: Cannot write the output: \(String(cString: strerror(failure))).")
    exitProcess(EXIT_FAILURE)
  }

  private func encode(_ text: String) -> [UInt8] {
    var bytes: [UInt8] = []
    for scalar in text.unicodeScalars {
      if let byte = scalar.strayByte {
        bytes += "\\x\(String(byte, radix: 16, uppercase: true))".utf8
      } else if !scalar.isControl {
        UTF8.encode(isASCII ? scalar.transliterated : scalar) { bytes.append($0) }
      } else if scalar.isASCII {
        bytes += [UInt8(ascii: "^"), UInt8(ascii: scalar) ^ 0x40]
      } else {
        bytes += scalar.escaped(asASCII: true).utf8
      }
    }
    return bytes
  }
}
