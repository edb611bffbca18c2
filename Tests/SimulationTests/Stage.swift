import Commands
import Epidemic
import SimulationDoubles
import TestSupport
import Testing

@testable import Simulation

/// A simulation with a clock that moves only when told, and a record of its events.
@MainActor
final class Stage {
  /// Settings under which an outbreak never ends, so that a command stays long until it is stopped.
  static let endless = "set contacts exactly; set sick-for 2; set immune-for 0; infect center"

  let time = ManualTimekeeper()
  let files: MemoryFiles
  let simulation: Simulation
  /// As of the last time that it came to rest.
  private(set) var status: Status
  private(set) var replies: [Reply] = []
  private(set) var moments: [Snapshot] = []
  private(set) var restarts: [GroupLayout] = []
  private(set) var viewCommands: [ViewCommand] = []
  private(set) var farewell: (parameters: Parameters, unread: [String])?
  private(set) var (isReady, wantsHelp, hasQuit) = (false, false, false)

  init(
    size: Int = 10_000, pacing: Pacing = .realTime, isPaused: Bool = false, memory: Int = 1 << 32,
    files: MemoryFiles = MemoryFiles(), keepingDelay: Duration? = nil
  ) async throws {
    self.files = files
    var services = SimulationServices(time: time, files: files, memory: memory)
    services.keepingDelay = keepingDelay
    simulation = Simulation(
      Parameters(groupSize: size), seed: 1, pacing: pacing, isPaused: isPaused,
      services: services)
    status = Status(layout: simulation.status.layout, seed: 1, rule: Rule())
    simulation.onEvent = { [weak self] in self?.record($0) }
    simulation.open()
    try await settle()
  }

  var state: RunState { status.state(isPaused: simulation.state.isPaused) }
  var said: [String] { replies.flatMap(\.lines) }
  var isExporting: Bool { simulation.state.progress.contains { $0.label.hasPrefix("Writing") } }

  func look() async -> Status {
    await withCheckedContinuation { done in
      simulation.takeSnapshot(of: []) { snapshot, _ in done.resume(returning: snapshot.status) }
    }
  }

  func until(_ condition: () -> Bool) async throws {
    try await SimulationDoubles.until(condition, orAtRest: { simulation.isAtRest })
  }

  func rest() async throws {
    try await simulation.comeToRest()
    if !hasQuit, farewell == nil { status = await look() }
  }

  /// Waits for everything entered to be done, with no time passing.
  func settle() async throws {
    try await rest()
    try #require(isReady)
  }

  func enter(_ lines: String...) async throws {
    replies = []
    simulation.send(lines)
    try await settle()
  }

  func enterBesideExport(_ line: String) async throws {
    simulation.send([line])
    try await until { isReady }
  }

  /// Enters lines that will take a while, and lets enough time pass for them to count as long.
  func begin(_ lines: String...) async throws {
    replies = []
    simulation.send(lines)
    await nextTurn()
    time.advance(by: Simulation.noticeableTime)
  }

  func awaitStep(after step: Int) async throws {
    while await look().step <= step { try #require(!simulation.isAtRest) }
  }

  func tick() async throws {
    time.advanceToNextAlarm()
    try await rest()
  }

  /// Lets time pass until everything entered is done.
  func runClock() async throws {
    try await rest()
    while !isReady {
      try #require(!time.dueTimes.isEmpty)
      try await tick()
    }
  }

  private func record(_ event: SimulationEvent) {
    switch event {
    case .said(let reply): replies.append(reply)
    case .moment(let moment): moments.append(moment)
    case .settled: isReady = false
    case .ready: isReady = true
    case .restarted(let layout): restarts.append(layout)
    case .view(let command): viewCommands.append(command)
    case .chose(.help): wantsHelp = true
    case .chose(.back(let parameters, let unread)): farewell = (parameters, unread)
    case .chose(.quit): hasQuit = true
    case .changed, .focusHint, .chose(.couldNotOpen): break
    }
  }
}
