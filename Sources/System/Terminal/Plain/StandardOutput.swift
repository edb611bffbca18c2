import Libc
import Platform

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
