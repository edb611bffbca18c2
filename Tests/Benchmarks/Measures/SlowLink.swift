extension Benchmark {
  /// If frames were queued, echoes would come later and later, and a pause would take long to show.
  static let slowLink = Benchmark(name: "slow-link") { _ in try ["off", "on"].flatMap(slowLink) }

  private static func slowLink(pixels: String) throws -> [Row] {
    let session = try Session("-n 1B -f 3 -t 1ms --pixels " + pixels)
    session.bytesPerSecond = 20_000
    try session.enter("infect random 200", until: "running")
    session.pass(seconds: 3)
    let echoes = try (0..<30).map { _ in try session.timeEcho() }
    let wasRunning = session.isRunning
    let pause = try seconds { try session.enter("pause", until: "paused") }
    let slowest = max(pause, echoes.percentile(100))
    return [
      Row(
        measure: "Output drained at 20 kB/s mid-outbreak, pixels \(pixels): key to echo",
        result:
          "median \(echoes.percentile(50).duration), slowest \(echoes.percentile(100).duration); "
          + "`pause` shows in \(pause.duration)",
        target: "no backlog (under 1 s)", isMet: wasRunning && slowest < 1)
    ]
  }
}
