import Epidemic
import Foundation

/// Fits to outbreaks that were simulated person by person, so that the truth is known.
private struct Study {
  let desk: Desk
  /// The new cases of each outbreak at each step, as they were and as they were reported.
  let outbreaks: [(exact: [Int], noisy: [Int])]

  init(of scenario: String, truth: String, outbreaks count: Int) throws {
    let desk: Desk = try Desk(scenario)
    var stream: DrawStream = DrawStream(Draws(key: 1978))
    self.desk = desk
    outbreaks = try (0..<count).map { _ in
      let exact: [Int] = try desk.outbreak(truth, &stream).map(\.newCases)
      return (exact, exact.map { stream.report(of: $0) })
    }
  }

  /// `isRange` says whether the target has both ends, as it does where there is a likelihood.
  func coverage(
    _ title: String, of name: String, truth: Double, flags: String, isRange: Bool = true,
    data: ((exact: [Int], noisy: [Int])) -> [Int]
  ) throws -> Row {
    let fits: [Fitted] = try outbreaks.enumerated().map {
      try desk.fit(desk.data(data($1)) + " " + flags, seed: $0)
    }
    let held: Int = fits.count { $0.holds(truth, for: name) }
    let mean: Double = fits.reduce(0) { $0 + $1[name] } / Double(fits.count)
    let width: Double = fits.map { $0[name + "_high"] - $0[name + "_low"] }.sorted()[fits.count / 2]
    return Row(
      measure: title,
      result: String(
        format: "%d of %d held. Mean best %.3f, median width %.2f. %d warned", held, fits.count,
        mean, width, fits.count { !$0.warnings.isEmpty }),
      target: (isRange ? "82 to 98" : "at least 82%") + String(format: "; within 3%% of %g", truth),
      isMet: (82...(isRange ? 98 : 100)).contains(100 * held / fits.count)
        && abs(mean / truth - 1) <= 0.03)
  }

  /// From the step by which a third of its cases have come, which is before the peak.
  func forecasts(flags: String) throws -> Row {
    var held: Int = 0
    for (seed, (exact, noisy)) in outbreaks.enumerated() {
      let cut: Int = exact.totals.firstIndex { 3 * $0 >= exact.totals[exact.count - 1] } ?? 0
      _ = try desk.fit(
        desk.data(noisy[...cut]) + " \(flags) --forecast 14 --force --curves " + desk["c.csv"],
        seed: seed)
      let bands: [[Double]] = try String(contentsOfFile: desk["c.csv"], encoding: .utf8).split(
        separator: "\n"
      ).suffix(14)
        .map { $0.split(separator: ",").compactMap { Double($0) } }
      held += zip(bands, noisy.dropFirst(cut + 1) + repeatElement(0, count: 14)).count {
        ($0[3]...$0[4]).contains(Double($1))
      }
    }
    let share: Double = 100 * Double(held) / Double(14 * outbreaks.count)
    return Row(
      measure: "The noisy ones, cut before the peak: the next 14 steps that the band holds",
      result: String(format: "%.1f%%", share),
      target: "80% to 97%", isMet: (80...97).contains(share))
  }
}

extension [Int] {
  fileprivate var totals: [Int] { reduce(into: []) { $0.append(($0.last ?? 0) + $1) } }
}

extension Benchmark {
  static let fitResults: [Benchmark] = [
    slow("known-fits", knownFits),
    slow("coverage") {
      let study: Study = try thousand()
      return [
        try study.coverage(
          "R0's 90% interval, in outbreaks of 1,000: exact new cases", of: "r0", truth: 2,
          flags: newCases, data: \.exact),
        try study.coverage(
          "With negative binomial noise, k = 5", of: "r0", truth: 2, flags: newCases, data: \.noisy),
        try study.coverage(
          "That noise summed", of: "r0", truth: 2, flags: "--as total_cases --vary r0=1.1..5",
          data: \.noisy.totals),
      ]
    },
    slow("forecasts") { [try thousand().forecasts(flags: newCases)] },
    slow("grid-fits") {
      let study: Study = try Study(
        of: "group-size 900; set sick-for 4; infect center; finish\n", truth: "--chance 40%",
        outbreaks: 30)
      return [
        try study.coverage(
          "The interval of `chance` on a grid of 900, with that noise", of: "chance", truth: 40,
          flags: "--as new_cases --vary chance=10%..90%", isRange: false, data: \.noisy)
      ]
    },
  ]

  private static let newCases: String = "--as new_cases --vary r0=1.1..5"

  private static func slow(_ name: String, _ measure: @escaping @Sendable () throws -> [Row])
    -> Benchmark
  {
    Benchmark(name: name) { options in
      guard options.isFull || options.only != nil else {
        throw Skip(reason: "it makes many fits. Use `make fit-results`.")
      }
      return try measure()
    }
  }

  private static func thousand() throws -> Study {
    try Study(
      of: "group-size 1000\n" + WalkThrough.mixed + "set sick-for 5; infect random 1; finish\n",
      truth: "--r0 2", outbreaks: 100)
  }

  @Sendable private static func knownFits() throws -> [Row] {
    let million: Desk = try Desk(
      "group-size 1M\n" + WalkThrough.mixed + "set sick-for 5; infect random 10; finish\n")
    var stream: DrawStream = DrawStream(Draws(key: 4))
    let reports: [Int] = try million.outbreak("--r0 2", &stream).map {
      stream.binomial($0.newCases, 0.25)
    }
    let fit: Fitted = try million.fit(
      million.data(reports) + " \(newCases) --vary reported=5%..100%", seed: 1)
    let school: Desk = try Desk(WalkThrough.school)
    let error: Double =
      try (1...5).map { try school.fit(WalkThrough.schoolFlags, seed: $0)["rmse"] }.max() ?? .nan
    var rows: [Row] = [
      Row(
        measure: "A million people, R0 2, a quarter of cases reported",
        result: "R0 \(fit.text(of: "r0")), \(fit.text(of: "reported"))%",
        target: "both recovered",
        isMet: abs(fit["r0"] / 2 - 1) < 0.03 && abs(fit["reported"] / 25 - 1) < 0.03),
      Row(
        measure: "RMSE for the boarding school, the worst of 5 seeds", result: "\(error) boys",
        target: "at most 22", isMet: error <= 22),
    ]
    guard let nowcast: String = WalkThrough.nowcast else {
      return rows + [Row(measure: "Germany", result: "Left out: set NOWCAST to the file")]
    }
    let germany: Fitted = try Desk(WalkThrough.germany).fit(
      nowcast + WalkThrough.germanyFlags, seed: 2020)
    let day: Int = Int(germany["day"] - germany["from"]) + 3
    rows.append(
      Row(
        measure: "Germany: R before and after, and the first day of the second",
        result: "\(germany.text(of: "before")), \(germany.text(of: "after")), \(day) March",
        target: "about 4.0 and 0.72, near 17 March",
        isMet: germany.holds(4, for: "before") && germany.holds(0.72, for: "after")
          && abs(day - 17) <= 2))
    return rows
  }
}
