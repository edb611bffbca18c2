import Libc

/// A descriptor that is closed with its last reference.
///
/// Pointers to a buffer live only for the system call that they are passed to.
final class OpenFile {
  let number: Int32

  /// Takes the result of a call that opens something.
  init(_ result: Int32) throws(SystemError) {
    number = try SystemError.check(result)
  }

  deinit { close(number) }

  /// Up to `count` bytes from `offset` on; fewer only at the end of the file.
  func read(from offset: Int = 0, count: Int) throws(SystemError) -> [UInt8] {
    var bytes: [UInt8] = []
    var chunk = [UInt8](repeating: 0, count: min(count, 1 << 16))
    while bytes.count < count {
      let wanted = min(chunk.count, count - bytes.count)
      let got = try SystemError.check(pread(number, &chunk, wanted, off_t(offset + bytes.count)))
      if got == 0 { break }
      bytes += chunk[..<got]
    }
    return bytes
  }

  func write(_ bytes: [UInt8], at offset: Int) throws(SystemError) {
    var rest = bytes[...]
    while !rest.isEmpty {
      let position = off_t(offset + rest.startIndex)
      rest.removeFirst(
        try SystemError.check(
          rest.withUnsafeBytes { pwrite(number, $0.baseAddress, $0.count, position) }))
    }
  }

  /// Sends what a socket has room for and says how much. A closed one is an error, not a signal.
  func sendSome(_ bytes: ArraySlice<UInt8>) throws(SystemError) -> Int {
    let flags = Int32(MSG_NOSIGNAL) | Int32(MSG_DONTWAIT)
    do {
      return try SystemError.check(
        bytes.withUnsafeBytes { send(number, $0.baseAddress, $0.count, flags) })
    } catch {
      guard error.code == EAGAIN else { throw error }
      return 0
    }
  }
}

/// The `errno` of a failed call, before it is put into words.
package struct SystemError: Error {
  let code: Int32

  /// Makes a call that reports failure by a negative result, again if a signal interrupts it.
  @discardableResult
  package static func check<Result: SignedInteger>(
    _ call: @autoclosure () -> Result
  ) throws(SystemError) -> Result {
    var result = call()
    while result < 0, errno == EINTR { result = call() }
    guard result >= 0 else { throw SystemError(code: errno) }
    return result
  }
}
