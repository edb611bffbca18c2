import Commands
import Foundation

/// An outbreak run in a process of its own, so that the peak memory is that outbreak's alone.
enum Isolated: String {
  case earth, sirs, cases

  static let flag = "--isolated"

  /// Reports `seconds` a person, peak `bytes`, and the `idle` bytes held before it began. For
  /// `cases` it is the `bytes` that `who` adds for each person.
  func report() throws -> Report {
    try Report(running: [
      Bundle.main.executablePath ?? CommandLine.arguments[0], Self.flag, rawValue,
    ])
  }

  static func perform(_ name: String) throws {
    switch Isolated(rawValue: name) {
    case .earth:
      let (time, peak) = try Piped.outbreak(of: "8.1B").measure()
      print("seconds=\(time / Double(Outbreak.earth)) bytes=\(peak * 1_048_576)")
    case .sirs:
      let idle = try peakBytes()
      print(
        "seconds=\(try Outbreak.sirsWithTravel.secondsPerPerson()) bytes=\(try peakBytes()) idle=\(idle)"
      )
    case .cases:
      let size = 11_000_000
      let bare = WhatIfRule.all[1].piped(size)
      let asked = Piped(flags: bare.flags, lines: bare.lines + ["who"])
      let added = try asked.measure().peakMebibytes - bare.measure().peakMebibytes
      print("bytes=\(added * 1_048_576 / Double(size))")
    case nil: throw Options.Misuse(problem: "There is no outbreak \(name).")
    }
  }

  private static func peakBytes() throws -> Int {
    #if os(Linux)
      // Here getrusage would include the parent's peak.
      let lines = try String(contentsOfFile: "/proc/self/status", encoding: .utf8).split(
        separator: "\n")
      guard let line = lines.first(where: { $0.hasPrefix("VmHWM:") }),
        let kibibytes = Int(line.filter(\.isNumber))
      else { throw Report.Failure(description: "/proc/self/status gives no peak memory.") }
      return kibibytes * 1_024
    #else
      var usage = rusage()
      getrusage(RUSAGE_SELF, &usage)
      return usage.ru_maxrss
    #endif
  }
}
