extension Benchmark {
  /// A screen on which nothing happens should cost nothing.
  static let quiet = Benchmark(name: "quiet") { _ in
    let states = [
      ("waiting", "reset"), ("paused", "infect center; step 500"),
      ("over", "infect center; finish"),
    ]
    let sessions = try states.map { state, line in
      let session = try Session("-n 1M -f 3 -t 1ms --pixels on")
      try session.enter(line, until: state)
      session.send("\u{1B}[<35;40;20M")
      session.pass(seconds: 1)
      return session
    }
    // Dispatch's spare threads each wake once, to exit, after five seconds without work.
    sessions[0].pass(seconds: 6)
    return zip(states, sessions).map { state, session in
      let (turns, bytes) = (session.scheduling.turns, session.bytesRead)
      session.pass(seconds: 3)
      let wakeUps = session.scheduling.turns.reduce(0) { $0 + $1.value - turns[$1.key, default: 0] }
      let written = session.bytesRead - bytes
      return Row(
        measure: "Three seconds \(state.0), with real pixels and the pointer at rest",
        result: "\(wakeUps) wake-ups, \(written) bytes",
        target: "none", isMet: wakeUps == 0 && written == 0)
    }
  }
}
