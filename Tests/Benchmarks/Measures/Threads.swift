extension Benchmark {
  static let threads = Benchmark(name: "threads") { _ in
    guard Outbreak.cores > 1 else { throw Skip(reason: "it needs two cores.") }
    let counts = (0...6).map { 1 << $0 }.filter { $0 < Outbreak.cores } + [Outbreak.cores]
    let times = try best(of: 3, counts.map { Outbreak(lanes: $0).secondsPerPerson })
    return zip(counts, times).dropFirst().map { count, time in
      let measure = "Speed of \(count) threads against one: 10^8 people"
      let (ratio, sides) = (
        times[0] / time, "\(time.duration) a person against \(times[0].duration)"
      )
      return count == 2
        ? Row(measure, ratio: ratio, of: sides, atLeast: 1.6)
        : Row(measure: measure, result: "\(ratio.times) (\(sides))")
    }
  }
}
