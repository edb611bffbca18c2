import CTerminal
import Libc
import Platform

/// An open file, pipe or terminal. Its calls retry when interrupted, and never change its flags.
///
/// Pointers to a buffer live only for the system call that they are passed to.
package struct Descriptor: Sendable {
  package static let standardInput: Descriptor = Descriptor(number: STDIN_FILENO)
  package static let standardOutput: Descriptor = Descriptor(number: STDOUT_FILENO)
  package static let standardError: Descriptor = Descriptor(number: STDERR_FILENO)

  let number: Int32

  /// Call it first. A standard descriptor that was closed would be given to the next file opened,
  /// such as one of Dispatch's own. The stand-in reads as empty and refuses writes.
  package static func reserveStandardOnes() {
    for number in STDIN_FILENO...STDERR_FILENO where fcntl(number, F_GETFD) < 0 {
      _ = open("/dev/null", O_RDONLY)
    }
  }

  package var isTerminal: Bool { isatty(number) == 1 }

  /// A terminal's width, or 80 if that is not known.
  package var columns: Int {
    let columns = Int(terminal_window(number).ws_col)
    return columns > 0 ? columns : 80
  }

  /// Rewrites a terminal's line in place, as for a progress bar. It takes ASCII text, and cuts it to
  /// fit, as a line that wrapped could not be taken back.
  package func rewriteLine(_ text: String) {
    let visible = text.utf8.filter(ASCII.printable.contains).prefix(columns - 1)
    writeAll("\r".utf8 + Array(visible) + "\u{1B}[K".utf8)
  }

  /// Whether a read would return within `timeout`, be it with data, the end or an error.
  func isReadable(within timeout: Duration = .zero) -> Bool {
    wait(for: POLLIN, milliseconds: Int32(max(0, timeout / .milliseconds(1)).rounded(.up)))
  }

  /// Waits for some bytes. An empty result means the end of input, or a failure.
  func readSome() -> [UInt8] {
    [UInt8](unsafeUninitializedCapacity: 65_536) { buffer, count in
      var result: Int
      repeat {
        result = read(number, buffer.baseAddress, buffer.count)
      } while result < 0 && shouldRetry(awaiting: POLLIN)
      count = max(0, result)
    }
  }

  /// Waits until all the bytes are written.
  ///
  /// - Returns: The `errno` of a failure, or `nil`.
  @discardableResult
  func writeAll(_ bytes: [UInt8]) -> Int32? {
    var rest = bytes[...]
    while !rest.isEmpty {
      let written = rest.withUnsafeBytes { write(number, $0.baseAddress, $0.count) }
      if written < 0, !shouldRetry(awaiting: POLLOUT) { return errno }
      rest.removeFirst(max(0, written))
    }
    return nil
  }

  /// Another process may have left a shared descriptor non-blocking.
  private func shouldRetry(awaiting event: Int32) -> Bool {
    errno == EINTR || errno == EAGAIN && wait(for: event, milliseconds: -1)
  }

  private func wait(for event: Int32, milliseconds: Int32) -> Bool {
    var request = pollfd(fd: number, events: Int16(event), revents: 0)
    return (try? SystemError.check(poll(&request, 1, milliseconds))) ?? 0 > 0
  }
}
