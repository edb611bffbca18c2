import Foundation
import Platform

/// Whether to run the tests that need a program. Under CI a missing one is a failure, not a reason
/// to skip.
package func shouldTest(with program: String) -> Bool {
  let environment = ProcessInfo.processInfo.environment
  return environment["CI"] != nil
    || environment["PATH", default: ""].split(separator: ":").contains {
      FileManager.default.isExecutableFile(atPath: "\($0)/\(program)")
    }
}

package func output(of program: String, _ arguments: [String]) throws -> [UInt8] {
  var bytes: [UInt8] = []
  try ChildProcess(program, arguments: arguments).finish { bytes += $0 }
  return bytes
}
