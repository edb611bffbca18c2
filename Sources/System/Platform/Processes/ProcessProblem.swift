import Libc

/// Why another program did not do its work. Each case holds the program's name.
package enum ProcessProblem: Error, Equatable, CustomStringConvertible {
  case notInstalled(String)
  case cannotStart(String, code: Int32)
  case failed(String, reason: String)

  package var description: String {
    switch self {
    case .notInstalled(let program): "\(program) was not found. Install it, or add it to PATH."
    case .cannotStart(let program, let code):
      "Cannot start \(program): \(String(cString: strerror(code))). Check how it is installed."
    case .failed(let program, let reason):
      "\(program) failed (\(reason)). Check that it works on its own, or reinstall it."
    }
  }
}
