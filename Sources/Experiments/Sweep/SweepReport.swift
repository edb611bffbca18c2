import Commands
import Epidemic
import Exports
import Platform

/// `contagion report`: the summary of a sweep that has already been made.
package struct SweepReport: Sendable {
  static let largestFile: Int = 1_000_000_000

  private let bench: Workbench

  package init(at bench: Workbench) throws(Refusal) {
    self.bench = bench
    try OutputFiles.check(bench.flags, in: bench.store.files)
  }

  package func run() throws {
    let flags = bench.flags
    var pool = MergedResults()
    for path in flags.files {
      let bytes = try bench.store.files.read(path, atMost: Self.largestFile)
      do {
        try pool.add(bytes, measure: flags.sweep.measureInForce, monitor: bench.runner.monitor)
      } catch let refusal as Refusal {
        throw Refusal("\(path): \(refusal)")
      }
    }
    let summary = try pool.summary(isOnlyTookOff: flags.sweep.isOnlyTookOff)
    flags.sweep.warnings(measuring: summary.metric).forEach(bench.warn)
    (pool.warnings(for: summary.combinations) + summary.warnings).forEach(bench.warn)
    func overview(of names: [String]) -> String {
      "\(summary.runCount.counting(summary.isSolved ? "solution" : "run")) from \(names.count == 1 ? names[0] : names.count.counting("file"))."
    }
    if !flags.isJSON {
      bench.print(overview(of: flags.files))
      summary.lines(width: bench.width, isASCII: bench.isASCII).forEach(bench.print)
    }
    if flags.sweep.plot != nil {
      try summary.combinations.checkPlotIsLegible(isSolved: summary.isSolved)
    }
    try OutputFiles(at: bench).open { outputs in
      try outputs.plot(summary, source: overview(of: flags.files.map(\.withoutFolder)))
    }
    if flags.isJSON { bench.emit(json: [("files", JSON(flags.files))] + summary.json) }
  }
}

/// The runs of several results files, each counted once, whatever order they came in.
struct MergedResults {
  private struct Key: Hashable {
    let run: Int
    let seed: UInt64
  }

  private typealias Held = (entry: Summary.Entry, digest: Int)

  private var names: [String]? = nil
  private var measure: String = ""
  private var isSolved: Bool = false
  private var runs: [[String]: [Key: Held]] = [:]
  private var doubled: (count: Int, first: String)? = nil
  private var fingerprint: String? = nil
  /// Where each scenario of a comparison stood in its sweep.
  private var places: [String: Int] = [:]

  mutating func add(_ bytes: [UInt8], measure wanted: String, monitor: WorkMonitor) throws {
    var reader = try ResultsReader(bytes, measure: wanted)
    guard reader.names == names ?? reader.names else {
      let lists = [reader.names, names ?? []].map {
        $0.isEmpty ? "nothing" : $0.map(\.quoted).listed(joinedBy: "and")
      }
      throw Refusal(
        "It varies \(lists[0]), and the files before it vary \(lists[1]). Report one sweep at a time."
      )
    }
    names = reader.names
    measure = reader.measure
    while let row = try reader.next() {
      try monitor.check()
      try check(row)
      isSolved = row.isSolved
      let earlier: Held? = runs[row.values, default: [:]]
        .updateValue((row.entry, row.digest), forKey: Key(run: row.run, seed: row.entry.seed))
      guard runs.count <= SweepPlan.mostCombinations else { throw SweepPlan.tooManyValues }
      guard let earlier else { continue }
      let run = "run \(row.run.grouped)" + phrase(for: row.values)
      guard earlier.digest == row.digest else {
        throw Refusal(
          "It repeats \(run) with another result, so it is from another scenario or other flags. "
            + "Report one sweep at a time.")
      }
      doubled = ((doubled?.count ?? 0) + 1, doubled?.first ?? run)
    }
  }

  private mutating func check(_ row: ResultsReader.Row) throws(Refusal) {
    if row.hasRefilledDead, measure == Health.dead.name || measure.hasPrefix("dead in ") {
      throw Refusal(Metric.deadWithBirths)
    }
    guard let own = row.fingerprint.first.map(String.init) else { return }
    if let fingerprint, own != fingerprint {
      throw Refusal(
        "Its fingerprint is \(own.quoted), and that of the rows before is \(fingerprint.quoted), so it is "
          + "from another scenario or other flags. Report one sweep at a time.")
    }
    fingerprint = own
    let place = row.fingerprint.dropFirst().first.flatMap { Int($0) }
    if names?.first == Combinations.scenarioName, let place { places[row.values[0]] = place }
  }

  func summary(isOnlyTookOff: Bool) throws(Refusal) -> Summary {
    guard let names, !runs.isEmpty else {
      throw Refusal("These files hold no runs. Name those that sweep --out wrote.")
    }
    let variations = names.enumerated().map { index, name in
      let values = Set(runs.keys.map { $0[index] })
      return Variation(name: name, values: Self.inOrder(values, places: index == 0 ? places : [:]))
    }
    let combinations = try Combinations(variations, isComparison: !places.isEmpty)
    var summary = Summary(
      combinations, measure: measure, isSolved: isSolved, isOnlyTookOff: isOnlyTookOff)
    for combination in 0..<combinations.count {
      for (entry, _) in runs[combinations.values(of: combination), default: [:]].values {
        summary.add(entry, to: combination)
      }
    }
    return summary
  }

  /// About the signs that these are not the rows of one whole sweep.
  func warnings(for combinations: Combinations) -> [String] {
    let groups = (0..<combinations.count).map(combinations.values).map { values in
      let keys = runs[values, default: [:]].keys
      return (values: values, numbers: Set(keys.map(\.run)), count: keys.count)
    }
    var warnings: [String] = []
    if let first = places.values.min(), first > 1 {
      warnings.append("The sweep's first scenario is missing. Check that every shard is here.")
    }
    if let (count, first) = doubled {
      warnings.append("Left out \(count.counting("doubled row")). The first is \(first).")
    }
    if let (values, numbers, _) = groups.first(where: { $0.numbers.count < $0.numbers.max() ?? 0 })
    {
      let missing = (1...).first { !numbers.contains($0) } ?? 1
      warnings.append(
        "The run numbers have gaps: run \(missing.grouped)\(phrase(for: values)) is the first that "
          + "is missing. Check that every shard is here, and ran to its end.")
    }
    if let fewest = groups.min(by: { $0.count < $1.count }),
      let most = groups.map(\.count).max(), fewest.count < most
    {
      warnings.append(
        "The counts are uneven: \(fewest.count.counting("run"))\(phrase(for: fewest.values)), and up "
          + "to \(most.grouped) with others. Check that every shard is here, and ran to its end.")
    }
    var seeds: [Int: UInt64] = [:]
    if runs.values.lazy.flatMap(\.keys).contains(where: {
      seeds.updateValue($0.seed, forKey: $0.run) ?? $0.seed != $0.seed
    }) {
      warnings.append("These runs come from sweeps with different seeds. All of them are counted.")
    }
    return warnings
  }

  private func phrase(for values: [String]) -> String {
    let pairs = zip(names ?? [], values).map { "\($0)=\($1)".quoted }
    return pairs.isEmpty ? "" : " with " + pairs.joined(separator: " ")
  }

  /// Scenarios in their places, numbers from the lowest, and then words. The order of the files must
  /// not matter.
  private static func inOrder(_ values: Set<String>, places: [String: Int]) -> [String] {
    values.map { (places[$0].map(Double.init) ?? RangeNumber($0)?.value ?? .infinity, $0) }
      .sorted(by: <).map(\.1)
  }
}
