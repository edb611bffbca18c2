import Commands
import Epidemic
import Simulation
import SimulationDoubles
import TestSupport
import Testing

@testable import SimulationScreen

/// A presenter with a real simulation behind it. It is reached only through its view.
@MainActor
final class RecordingView: SimulationView {
  weak var delegate: (any SimulationViewDelegate)?
  let files = MemoryFiles()
  let time = ManualTimekeeper()
  var frames: [SimulationFrame] = []
  var controls = SimulationControls()
  var replies: [Reply] = []
  var choices: [SimulationChoice] = []
  var promptsCleared = 0
  /// While true, requests for frames pile up here, as behind a slow link.
  var holdsFrames = false
  var heldFrames: [@MainActor () -> Void] = []
  private let simulation: Simulation
  private var presenter: SimulationPresenter?

  init(size: Int = 10_000, isPaused: Bool = false) async throws {
    simulation = Simulation(
      Parameters(groupSize: size), seed: 1, pacing: .realTime, isPaused: isPaused,
      services: SimulationServices(time: time, files: files))
    presenter = SimulationPresenter(view: self, simulation: simulation, time: time) { [weak self] in
      self?.choices.append($0)
    }
    presenter?.appear()
    try await send()
  }

  var frame: SimulationFrame { get throws { try #require(frames.last) } }
  var status: Status { get throws { try frame.snapshot.status } }

  /// Waits for all that follows from the input.
  func send(_ inputs: SimulationInput...) async throws {
    for input in inputs { delegate?.handle(input) }
    try await simulation.comeToRest()
  }

  func enter(_ line: String) async throws { try await send(.entered([line])) }

  /// Starts a command that only a cancellation ends, and lets it count as long.
  func beginEndless(_ command: String) async throws {
    try await enter("set contacts exactly; set sick-for 2; set immune-for 0; infect center")
    delegate?.handle(.entered([command]))
    time.advance(by: .milliseconds(100))
    let wanted = frames.count + 50
    try await until({ frames.count > wanted }, orAtRest: { simulation.isAtRest })
  }

  func appear() { delegate?.handle(.moved(.resize(Viewport.Space(width: 60, height: 20)))) }
  func show(_ frame: SimulationFrame) { frames.append(frame) }
  func show(_ controls: SimulationControls) { self.controls = controls }
  func show(_ reply: Reply) { replies.append(reply) }
  func clearPrompt() { promptsCleared += 1 }
  func didBecomeReady() {}

  func requestFrame(_ work: @escaping @MainActor () -> Void) {
    if holdsFrames { heldFrames.append(work) } else { work() }
  }
}

@MainActor @Suite(.timeLimit(.minutes(3)))
struct LivePresenterTests {
  @Test func manyChangesBehindASlowViewCostOneFrame() async throws {
    let view = try await RecordingView()
    try await view.enter("infect center")
    view.holdsFrames = true
    try await view.enter("step 10; step 10; infect 1,1")
    try #require(view.heldFrames.count == 1)
    view.heldFrames.removeFirst()()
    try await view.send()
    #expect(try view.status.step == 20)
  }

  @Test func everyFrameIsOfOneMomentAndSpaceStopsALongStep() async throws {
    let view = try await RecordingView(size: 225, isPaused: true)
    try await view.beginEndless("step 1B")
    #expect(!view.controls.state.isPaused)
    try await view.send(.pressed(.playButton))
    #expect(view.controls.state.isPaused)
    for frame in view.frames {
      let picture = try #require(frame.snapshot.picture(.map))
      let sick = (0..<225).count { picture[$0 / 15, $0 % 15].majority == DisplayState.sick }
      #expect(sick == frame.snapshot.status.census[.sick])
    }
    // Or a picture of another moment would pass too.
    #expect(Set(view.frames.map { $0.snapshot.status.census[.sick] }).count > 1)
  }

  @Test func aSlowImageIsCoarseUntilTheRunRests() async throws {
    let view = try await RecordingView(size: 100_000_000, isPaused: true)
    let space = Viewport.Space(width: 60, height: 20, dotPixels: 8)
    try await view.send(.moved(.resize(space)), .moved(.zoom(.fit)))
    view.time.advance(by: .milliseconds(15))
    try await view.send(.painted)
    try await view.enter("infect center")
    try await view.send(.painted)
    view.time.advance(by: ImageDetail.rest - .milliseconds(1))
    try await view.send()
    #expect(try view.frame.viewport.coarseness == 2)
    view.time.advance(by: .milliseconds(1))
    try await view.send()
    #expect(try view.frame.viewport.coarseness == 1)
  }

  @Test func controlCStopsThenClearsThenQuits() async throws {
    let view = try await RecordingView(size: 225)
    try await view.beginEndless("finish 1B")
    try await view.send(.interrupted(hasText: true))
    #expect(view.promptsCleared == 0)
    try await view.send(.interrupted(hasText: true))
    #expect(view.promptsCleared == 1 && view.choices.isEmpty)
    try await view.send(.interrupted(hasText: false))
    #expect(view.choices == [.quit])
  }

  @Test func buttonsAndKeysBecomeCommands() async throws {
    let view = try await RecordingView()
    try await view.enter("infect center")
    try await view.send(.pressed(.stepButton), .pressed(.stepButton))
    #expect(try view.status.step == 2 && view.controls.state.isPaused)
    try await view.send(.pressed(.playButton), .pressed(.rerunButton))
    #expect(try view.status.step == 0 && !view.controls.state.isPaused)
    try await view.send(.pressed(.resetButton), .pressed(.helpButton))
    #expect(try view.status.totalCases == 0 && view.choices == [.help])
  }

  @Test func gesturesUseTheBrushAndADragIsUndoneAsOne() async throws {
    let view = try await RecordingView()
    try await view.enter("brush vaccinate")
    let places = [0, 4, 9].map { Place(row: 0, column: $0) }
    try await view.send(
      .touched(.person(places[0]), continuing: false),
      .touched(.line(places[0], places[1]), continuing: true),
      .touched(.line(places[1], places[2]), continuing: true))
    #expect(view.replies.last?.lines == ["Vaccinated 10 people."])
    try await view.enter("undo")
    #expect(try view.status.census[.vaccinated] == 0)
  }

  @Test func theViewFollowsATypedInfection() async throws {
    let view = try await RecordingView()
    try await view.enter("show 1,1")
    let corner = Place(row: 99, column: 99)
    #expect(try !view.frame.viewport.blockInSight.contains(corner))
    try await view.enter("infect 100,100")
    #expect(try view.frame.viewport.blockInSight.contains(corner))
  }

  @Test func aScenarioToBeWatchedShowsItsWholeGroupAndTheOldMessageGoes() async throws {
    let view = try await RecordingView()
    try await view.enter("show 1,1")
    #expect(try !view.frame.viewport.showsAll)
    view.files["a"] = "group-size 40k\ninfect center"
    try await view.enter("play a")
    #expect(try view.frame.viewport.showsAll && view.frame.viewport.layout.size == 40_000)
    #expect(view.replies.first { $0.kind != .echo } == Reply(.narration, lines: []))
  }

  @Test func theSummaryGivesBothPeaks() async throws {
    let view = try await RecordingView(size: 9)
    try await view.enter("infect center; finish; reset; infect all")
    #expect(try view.frame.summary.last?.hasPrefix("previous peak 9") == true)
    #expect(try view.frame.summary.first == "Everyone is sick after 0 steps")
  }
}
