import Epidemic
import Foundation
import RunShorthand
import Runs

/// An outbreak from one case in the middle of the group.
struct Outbreak {
  static let earth = 8_100_000_000
  static let cores = ProcessInfo.processInfo.activeProcessorCount

  static var sirsWithTravel: Outbreak {
    var rule = Rule()
    (rule.sickFor, rule.immuneFor, rule.travel) = (5, 20, Chance(percent: 1))
    return Outbreak(size: 10_000_000, rule: rule, lastStep: 150)
  }

  var size = 100_000_000
  var rule = Rule()
  var lanes = 1
  var lastStep = Int.max

  var journal: Journal { Journal(GroupLayout(size: size), seed: 1, startingRule: rule) }

  func start() throws -> Run {
    let run = Run(journal, lanes: Lanes(count: lanes))
    try run.apply(Edit(.infect, [.center]))
    return run
  }

  func secondsPerPerson() throws -> Double {
    var infected = 0
    let time = try seconds {
      let run = try start()
      try run.advance { $0.step < lastStep }
      infected = run.status.everInfected
    }
    guard infected > size / 2 else {
      throw Report.Failure(description: "The outbreak died out, so its time would mislead.")
    }
    return time / Double(size)
  }
}
