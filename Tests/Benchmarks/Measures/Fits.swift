import Epidemic
import Foundation

/// The fits of docs/data.md.
enum WalkThrough {
  static let mixed: String =
    "set infection-factor 10; set mixing well-mixed; set durations random\n"
  static let school: String = "group-size 763\n" + mixed + "infect random 1; finish\n"
  static let schoolFlags: String = "--data school --vary r0=1..10 --vary sick-for=1..6"
  static let germany: String =
    "group-size 83M\n" + mixed + "set incubation 3; set sick-for 5; set r0 ${before}\n"
    + "infect random ${first}; at ${day}: set r0 ${after}; finish\n"
  static let germanyFlags: String =
    " --as onsets --from 5 --vary first=1..5000 --vary before=1..8 --vary after=0.2..2 --vary day=5..60"

  /// The flags that name the Robert Koch Institute's nowcast, if `NOWCAST` says where it is.
  static var nowcast: String? {
    ProcessInfo.processInfo.environment["NOWCAST"].map { "--column PS_COVID_Faelle --data " + $0 }
  }
}

extension Benchmark {
  /// Whole programs side by side. `make compare` builds the old one.
  static let fit: Benchmark = Benchmark(name: "fit") { _ in
    let (new, old): (String, String) = (
      Bundle.main.bundleURL.appending(path: "contagion").path, ".build/releases/1ce0974/contagion"
    )
    guard FileManager.default.fileExists(atPath: old) else {
      throw Skip(reason: "there is no program at \(old).")
    }
    let (school, germany): (Desk, Desk) = (
      try Desk(WalkThrough.school), try Desk(WalkThrough.germany)
    )
    var stream: DrawStream = DrawStream(Draws(key: 2020))
    let curve: [StepCounts] = try germany.outbreak(
      "--engine counts first=400 before=4 after=0.72 day=20", &stream)
    let data: String =
      try WalkThrough.nowcast
      ?? germany.data(
        (5..<65).map { stream.report(of: curve[$0].totalOnsets - curve[$0 - 1].totalOnsets) })

    func time(_ program: String, _ desk: Desk, _ flags: String) throws -> Double {
      try seconds {
        _ = try Report(running: [program] + desk.arguments("fit", flags + " --seed 1")).figure(
          "rmse")
      }
    }
    let country: String = data + WalkThrough.germanyFlags
    let times: [Double] = try best(
      of: 2,
      [
        { try time(old, school, WalkThrough.schoolFlags) },
        { try time(new, school, WalkThrough.schoolFlags) },
        { try time(new, germany, country) }, { try time(new, germany, country + " --threads 1") },
      ])
    func sides(_ one: Int, _ other: Int) -> String {
      "\(times[one].duration) against \(times[other].duration)"
    }
    return [
      Row(
        "Speed of the school's fit against release 2's", ratio: times[0] / times[1],
        of: sides(1, 0), atLeast: 3),
      Row(
        "Time of Germany's fit\(WalkThrough.nowcast == nil ? ", to simulated counts," : "") against release 2's of the school",
        ratio: times[2] / times[0], of: sides(2, 0), atMost: 3),
      Row(
        measure: "Speed of that fit on \(Outbreak.cores) threads against one",
        result: "\((times[3] / times[2]).times) (\(sides(2, 3)))"),
    ]
  }
}
