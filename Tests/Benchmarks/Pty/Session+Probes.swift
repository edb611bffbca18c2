/// Things that a user does, timed until the screen shows them.
extension Session {
  /// Walls off two people for `timeInfection`.
  static let garden = "vaccinate 1-3,1-5"

  var isRunning: Bool { screen[1].contains("running") }

  func enter(_ line: String, until what: String) throws {
    send(line + "\r")
    try wait("'\(what)'") { $0.text.contains(what) }
  }

  func timeEcho() throws -> Double {
    pass(seconds: .random(in: 0.02...0.04))
    send("Z")
    let time = try wait("the echo") { $0[-1].contains("Z") }
    send("\u{7F}")
    try wait("an empty prompt") { !$0[-1].contains("Z") }
    return time
  }

  /// The sick change with every frame of an outbreak, so the line ends with an edit that moves
  /// another counter. The frame that shows that counter shows the infection too.
  func timeInfection() throws -> Double {
    let isWhole = screen[0].contains("Vaccinated 14")
    send("cure 2,2; infect 2,2; \(isWhole ? "cure" : "vaccinate") 2,4")
    try wait("the line") { $0[-1].contains("2,4") }
    pass(seconds: .random(in: 0.02...0.04))
    send("\r")
    return try wait("the infection") { $0[0].contains(isWhole ? "Vaccinated 13" : "Vaccinated 14") }
  }

  /// Sweeps to and fro, 125 reports a second, with the button down unless it only hovers.
  func startDragging(hovering: Bool = false) {
    var (moves, next) = (0, ContinuousClock.now)
    if !hovering { send("\u{1B}[<0;50;25M") }
    meanwhile = { [unowned self] in
      guard .now >= next else { return }
      (moves, next) = (moves + 1, .now + .milliseconds(8))
      send(
        "\u{1B}[<\(hovering ? 35 : 32);\(40 + abs(moves % 60 - 30));\(15 + abs(moves / 30 % 36 - 18))M"
      )
    }
  }

  func stopDragging() {
    meanwhile = {}
    send("\u{1B}[<0;50;25m")
  }
}

extension [Double] {
  func percentile(_ rank: Int) -> Double { sorted()[(count * rank + 99) / 100 - 1] }
}
