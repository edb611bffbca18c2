import Libc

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
