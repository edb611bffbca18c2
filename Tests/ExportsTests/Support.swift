import Epidemic
import Exports
import Foundation
import Platform
import RunShorthand
import Runs
import TestSupport
import Testing

extension Run {
  /// An outbreak from the centre, taken so many steps on.
  static func outbreak(of size: Int, steps: Int, rule: Rule = Rule()) throws -> Run {
    let run = Run(Journal(GroupLayout(size: size), seed: 7, startingRule: rule))
    try run.apply(Edit(.infect, [.center]))
    try run.advance(to: steps)
    return run
  }
}

extension ScratchFolder {
  /// Returns the reply, from the file's name on.
  @discardableResult
  func export(_ run: Run, as name: String, monitor: WorkMonitor = WorkMonitor()) throws -> String {
    try Export(to: self[name], replacing: true, of: run)
      .write(using: DiskFiles(), threads: 1, monitor: monitor)
      .replacingOccurrences(of: path + "/", with: "")
  }
}
