extension Benchmark {
  /// Key to echo, and Enter to the infection shown, under each kind of load.
  static let latency = Benchmark(name: "latency") { _ in
    let idle = try Load(name: "idle", flags: "-n 100M --paused", start: nil).measure()
    let loads = [
      Load(name: "during `finish` at 10^9", flags: "-n 1B", start: "infect center; finish"),
      Load(name: "while dragging at 10^8", flags: "-n 100M", start: "infect center", drags: true),
      Load(name: "after `infect random 1%` at 10^8", flags: "-n 100M", start: "infect random 1%"),
      Load(
        name: "pointer moving, during `finish` at 10^9", flags: "-n 1B",
        start: "infect center; finish", hovers: true),
      Load(
        name: "real pixels, during `finish` at 10^9", flags: "-n 1B --pixels on",
        start: "infect center; finish"),
      Load(
        name: "real pixels and pointer, at 10^8", flags: "-n 100M --pixels on",
        start: "infect center", hovers: true),
      Load(
        name: "real pixels, after `infect random 1%` at 10^8", flags: "-n 100M --pixels on",
        start: "infect random 1%"),
    ]
    let echo = idle[0].percentile(50)
    let first = Row(
      measure: "Key to echo, idle, median", result: echo.duration, target: "at most 3 ms",
      isMet: echo <= 0.003)
    return try [first]
      + loads.flatMap { load in
        try zip(["Key to echo", "Enter to infection shown"], zip(load.measure(), idle)).map {
          let (busy, calm) = ($1.0.percentile(99), $1.1.percentile(99))
          return Row(
            measure: "\($0), \(load.name), 99th percentile",
            result:
              "\(busy.duration) (idle \(calm.duration); median \($1.0.percentile(50).duration))",
            target: "at most idle + 33 ms", isMet: busy <= calm + 2 / 60)
        }
      }
  }
}

private struct Load {
  let name: String
  let flags: String
  let start: String?
  var drags = false
  var hovers = false

  /// 200 echoes and 200 infections. An outbreak that ends first is started again.
  func measure() throws -> [[Double]] {
    let session = try Session(flags + " -f 3 -t 1ms")
    try session.enter(Session.garden, until: "Vaccinated 15 ")
    var (echoes, infections) = ([Double](), [Double]())
    while echoes.count < 200 {
      if let start, !session.isRunning { try restart(session, with: start) }
      let (echo, infection) = (try session.timeEcho(), try session.timeInfection())
      guard start == nil || session.isRunning else { continue }
      echoes.append(echo)
      infections.append(infection)
    }
    guard session.screen.imageCommands > 200 || !flags.contains("--pixels") else {
      throw Report.Failure(description: "No images were sent.")
    }
    return [echoes, infections]
  }

  private func restart(_ session: Session, with start: String) throws {
    if drags { session.stopDragging() }
    try session.enter("reset; " + Session.garden, until: "waiting")
    session.pass(seconds: 0.1)
    try session.enter(start, until: "running")
    // Until then a line counts as having arrived with the command, and waits for it.
    session.pass(seconds: 0.1)
    if drags || hovers { session.startDragging(hovering: hovers) }
  }
}
