import Commands
import Epidemic
import SimulationDoubles
import TestSupport

@testable import SimulationScreen

@MainActor
final class RecordingView: SimulationView {
  weak var events: (any SimulationEvents)?
  let isLive: Bool
  var frames: [SimulationFrame] = []
  var controls = SimulationControls()
  var replies: [Reply] = []
  /// While true, requests for frames pile up here, as behind a slow link.
  var holdsFrames = false
  var heldFrames: [@MainActor () -> Void] = []

  init(isLive: Bool) { self.isLive = isLive }

  func appear() { events?.didMoveView(.resize(Viewport.Space(width: 60, height: 20))) }
  func show(_ frame: SimulationFrame) { frames.append(frame) }
  func show(_ controls: SimulationControls) { self.controls = controls }
  func show(_ reply: Reply) { replies.append(reply) }
  func didBecomeReady() {}

  func requestFrame(_ work: @escaping @MainActor () -> Void) {
    if holdsFrames { heldFrames.append(work) } else { work() }
  }
}

/// A presenter with a real model behind it and doubles all round.
@MainActor
final class Stage {
  /// Settings under which an outbreak never ends, so that a command stays long until it is stopped.
  static let endless = "set contacts exactly; set sick-for 2; set immune-for 0; infect center"

  let view: RecordingView
  let time = ManualTimekeeper()
  let files = MemoryFiles()
  private(set) var presenter: SimulationPresenter!
  private(set) var choices: [SimulationChoice] = []

  init(size: Int = 10_000, isLive: Bool = true, isPaused: Bool = false, memory: Int = 1 << 32)
    async throws
  {
    view = RecordingView(isLive: isLive)
    presenter = SimulationPresenter(
      view: view,
      setup: SimulationSetup(parameters: Parameters(groupSize: size), seed: 1, isPaused: isPaused),
      services: SimulationServices(time: time, files: files, memory: memory)
    ) { [weak self] in self?.choices.append($0) }
    presenter.appear()
    try await settle()
  }

  var status: Status { presenter.report.status }
  var state: RunState { status.state(isPaused: view.controls.isPaused) }
  var said: [String] { view.replies.flatMap(\.lines) }

  func settle() async throws {
    try await until { presenter.queue.isEmpty && presenter.timedStep == nil }
  }

  func enter(_ lines: String...) async throws {
    view.replies = []
    presenter.didEnter(lines)
    try await settle()
  }

  /// Enters lines that will take a while, and lets enough time pass for them to count as long.
  func begin(_ lines: String...) async throws {
    view.replies = []
    presenter.didEnter(lines)
    try await until { true }
    time.advance(by: CommandQueue.noticeableTime)
  }

  func tick() async throws {
    time.advanceToNextAlarm()
    try await until { presenter.timedStep == nil }
  }

  /// Lets time pass until everything entered is done.
  func runClock() async throws {
    try await until {
      if presenter.waiting != nil, presenter.timedStep == nil { time.advanceToNextAlarm() }
      return presenter.queue.isEmpty
    }
  }
}
