import Foundation

/// Whether to run the tests that need a program. Under CI a missing one is a failure, not a reason
/// to skip.
package func shouldTest(with program: String) -> Bool {
  let environment = ProcessInfo.processInfo.environment
  return environment["CI"] != nil
    || environment["PATH", default: ""].split(separator: ":").contains {
      FileManager.default.isExecutableFile(atPath: "\($0)/\(program)")
    }
}
