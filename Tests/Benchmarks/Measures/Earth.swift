extension Benchmark {
  /// The whole program, with the checkpoints that it keeps for going back.
  static let earth = Benchmark(name: "earth") { options in
    guard options.isFull else { throw Skip(reason: "it takes minutes, so it needs --full.") }
    let before = try Piped.outbreak(of: "100M").seconds()
    let report = try Isolated.earth.report()
    let small = min(before, try Piped.outbreak(of: "100M").seconds()) / 1e8
    let (large, mebibytes) = (try report.figure("seconds"), try report.figure("bytes") / 1_048_576)
    let whole = large * Double(Outbreak.earth)
    return [
      Row(
        "Time a person, 8.1 billion against 10^8, \(Outbreak.cores) threads", ratio: large / small,
        of: "\(large.duration) against \(small.duration); \(whole.duration) in all", atMost: 1.3),
      Row(
        measure: "Peak memory, whole outbreak of 8.1 billion",
        result: "\(Int(mebibytes.rounded(.up))) MiB", target: "at most 256 MiB",
        isMet: mebibytes <= 256),
    ]
  }
}
