import Commands
import HelpScreen
import ParameterScreen
import Scenarios
import ScreenDoubles
import Simulation
import SimulationDoubles
import SimulationScreen
import TestSupport
import Testing

@testable import Coordinators

/// Plain views, with a record of which screens were built.
@MainActor
private final class Flow {
  let lines = RecordingLines()
  let files = MemoryFiles()
  private(set) var screens: [String] = []
  private(set) var hasQuit = false
  private(set) weak var simulationView: (any SimulationView)?
  private(set) var coordinator: AppCoordinator!
  private var plain: ViewMaker { .plain(input: lines, output: lines, showsPrompts: false) }

  init(_ arguments: String..., scenario: String? = nil) throws {
    let views = ViewMaker(
      pacing: plain.pacing, makeParameterView: makeParameterView,
      makeSimulationView: makeSimulationView, makeHelpView: makeHelpView)
    coordinator = AppCoordinator(
      views: views, options: try Invocation(arguments: arguments).options,
      services: SimulationServices(time: ManualTimekeeper(), files: files)
    ) { [unowned self] in hasQuit = true }
    coordinator.start(
      playing: try scenario.map { try Scenario(name: "a", bytes: Array($0.utf8)).script() })
  }

  func makeParameterView() -> any ParameterView {
    screens.append("parameters")
    return plain.makeParameterView()
  }

  func makeSimulationView() -> any SimulationView {
    screens.append("simulation")
    let view = plain.makeSimulationView()
    simulationView = view
    return view
  }

  func makeHelpView() -> any HelpView {
    screens.append("help")
    return plain.makeHelpView()
  }

  func type(_ typed: String...) async throws {
    for line in typed {
      try await awaitPrompt()
      lines.send(line)
    }
    try await awaitPrompt()
  }

  private func awaitPrompt() async throws {
    try await until({ lines.waitingReaders == 1 || hasQuit }, orAtRest: { coordinator.isAtRest })
  }
}

@MainActor @Suite(.timeLimit(.minutes(3)))
struct AppCoordinatorTests {
  @Test func goesFromParametersToTheSimulationAndBackWithHelpFromEither() async throws {
    let flow = try Flow()
    try await flow.type("49", "help", "2", "1", "infect 1,1", "help", "status")
    #expect(flow.lines.printed.last?.contains(/^step=0 .* healthy=48 exposed=0 sick=1\b/) == true)
    try await flow.type("back", "quit")
    #expect(flow.screens == ["parameters", "help", "simulation", "help", "parameters"])
    #expect(flow.hasQuit)
  }

  @Test func valuesAndSettingsSurviveBack() async throws {
    let flow = try Flow()
    try await flow.type("49", "2", "5", "set chance 30%", "back", "", "", "", "set", "status")
    for line in ["period 5 s", "infection-factor 2", "chance 30%", " healthy=49 "] {
      #expect(flow.lines.printed.contains { $0.contains(line) })
    }
  }

  @Test func flagsAnswerFields() async throws {
    let some = try Flow("-n", "9", "-t", "1")
    try await some.type("4")
    #expect(some.screens == ["parameters", "simulation"])

    let all = try Flow("-n", "9", "-f", "2", "-t", "1", "--seed", "5", "--paused")
    try await all.type("infect 1,1; status")
    #expect(all.screens == ["simulation"])
    #expect(all.lines.printed.last?.contains(/state=paused seed=5 .* sick=1\b/) == true)
  }

  @Test func aScenarioOpensPausedAtStepZero() async throws {
    let flow = try Flow(scenario: "group-size 900\ninfect center\nstep 2\ninfect all")
    try await flow.type("status")
    #expect(
      flow.lines.printed.last?.contains(/^step=0 state=paused .* healthy=899 exposed=0 sick=1\b/)
        == true)
    try await flow.type("finish; status")
    #expect(flow.lines.printed.last?.contains(/^step=2 .* healthy=0\b/) == true)
  }

  @Test func theLastRunOpensFromTheParameterScreen() async throws {
    let flow = try Flow("-n", "9", "-f", "2", "-t", "1")
    try await flow.type("infect 1,1 3,3", "back", "LOAD last; status")
    #expect(
      flow.lines.printed.last?.contains(/^step=0 state=paused .* healthy=7 exposed=0 sick=2\b/)
        == true)
  }

  @Test func backFreesTheOldScreen() async throws {
    let flow = try Flow("-n", "9", "-f", "2", "-t", "1")
    try await flow.type("infect 1,1")
    #expect(flow.simulationView != nil)
    try await flow.type("back")
    await nextTurn()
    #expect(flow.simulationView == nil)
  }

  @Test func aSignalKeepsTheRun() async throws {
    let flow = try Flow("-n", "9", "-f", "2", "-t", "1")
    try await flow.type("infect 2,3")
    await withCheckedContinuation { done in flow.coordinator.terminate { done.resume() } }
    #expect(flow.files["state/last.txt"]?.hasSuffix("infect 2,3\n") == true)
  }
}
