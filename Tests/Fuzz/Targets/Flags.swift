import Commands

extension FuzzTarget {
  /// Arguments are separated by NUL. What is accepted is in range and complete.
  static let flags = FuzzTarget(
    name: "flags", longestInput: 256,
    seeds: Flag.all.map { flag in
      let value = flag.placeholder == nil ? "" : "\0" + (flag.words.first ?? "1")
      return "sweep\0a.txt\0--\(flag.name)\(value)"
    } + ["-n10k\0-f\03\0-t=1ms", "run\0--set\0a=b\0--\0a.txt"],
    words: Flag.all.map { "\0--" + $0.name } + ["run", "sweep", "examples", "2/8", "\0-n", "\0-t"]
      + Vocabulary.numbers + Vocabulary.marks + Vocabulary.settings
  ) { bytes in
    let arguments = bytes.split(separator: 0, omittingEmptySubsequences: false)
      .map { String(decoding: $0, as: UTF8.self) }
    guard let call = accepted({ try Invocation(arguments: arguments) }) else { return }
    let (options, sweep) = (call.options, call.options.sweep)
    if let parameters = accepted({ try options.applied(to: Parameters()) }) {
      requireInRange(parameters)
    }
    require((1...1_024).contains(options.threads ?? 1), "the threads are in range")
    require(options.maxMemory.map(MemoryBudget.limits.contains) != false, "the memory is in range")
    require(SweepOptions.runs.contains(sweep.runs), "the runs are in range")
    require(sweep.shard >= 1 && sweep.shard <= sweep.shardCount, "the shard exists")
    let needsFile = call.question == nil && (call.mode == .run || call.mode == .sweep)
    require(!needsFile || !options.scenario.name.isEmpty, "run and sweep have a file")
  }
}
