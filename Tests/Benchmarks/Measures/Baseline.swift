import Epidemic
import Foundation

extension Benchmark {
  /// One thread against a program that takes `SIDE FACTOR SEED` and prints `seconds=`.
  static let baseline = Benchmark(name: "baseline") { options in
    guard let path = options.baseline, FileManager.default.fileExists(atPath: path) else {
      throw Skip(reason: "give the Numba script's path with --baseline.")
    }
    let cases = [(8, 3, 4.0), (6, 3, 2), (8, 1, 2), (8, 8, 2)]
    return try cases.map { power, factor, target in
      let size = Int(pow(10, Double(power)))
      let outbreak = Outbreak(size: size, rule: Rule(infectionFactor: factor))
      func peer() throws -> Double {
        let side = GroupLayout(size: size).columns
        do {
          let report = try Report(running: ["python3", path, "\(side)", "\(factor)", "1"])
          return try report.figure("seconds") / Double(size)
        } catch {
          throw Skip(reason: "\(error) It needs python3 with numba.")
        }
      }
      // A run of a few hundredths of a second is easily disturbed, so it gets more tries.
      let times = try best(of: power < 8 ? 7 : 3, [peer, outbreak.secondsPerPerson])
      return Row(
        "Speed against Numba: 10^\(power) people, factor \(factor), one thread",
        ratio: times[0] / times[1],
        of: "\(times[1].duration) a person against \(times[0].duration)",
        atLeast: target)
    }
  }
}
