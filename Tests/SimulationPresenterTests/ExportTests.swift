import SimulationDoubles
import Testing

@testable import SimulationScreen

@MainActor @Suite(.timeLimit(.minutes(3)), .serialized)
struct ExportConcurrencyTests {
  @Test func anExportCancelledBeforeItBeginsWritesNothing() async throws {
    let stage = try await Stage(size: 4)
    stage.presenter.didEnter(["export a.txt"])
    #expect(stage.presenter.didInterrupt())
    try await until { true }
    try await stage.enter("status")
    #expect(!stage.presenter.exports.isBusy && stage.files["a.txt"] == nil)
  }

  @Test func quitLetsAnExportFinishEvenIfItCancelsItsLine() async throws {
    let stage = try await Stage(size: 4)
    try await stage.begin("export slow.txt; status")
    try await until { stage.presenter.exports.isBusy }
    stage.presenter.didEnter(["quit"])
    stage.files.letThrough()
    try await until { stage.choices == [.quit] }
    #expect(stage.files["slow.txt"] == "..\n..\n")
  }

  @Test func anExportRunsBesideTheRunAndQuitWaitsForIt() async throws {
    let stage = try await Stage(size: 4)
    try await stage.enter("infect 1,2; export slow.txt")
    #expect(stage.view.controls.tasks.map(\.label) == ["Writing slow.txt"])
    try await stage.enter("infect all")
    try await stage.begin("quit")
    #expect(stage.choices.isEmpty)
    stage.files.letThrough()
    try await until { stage.choices == [.quit] }
    #expect(stage.files["slow.txt"] == ".#\n..\n")
  }

  @Test func controlCStopsAnExport() async throws {
    let stage = try await Stage(size: 4)
    try await stage.enter("export slow.csv")
    #expect(stage.presenter.didInterrupt())
    stage.files.letThrough()
    try await until { stage.view.controls.tasks.isEmpty }
    #expect(stage.files["slow.csv"] == nil)
  }
}
