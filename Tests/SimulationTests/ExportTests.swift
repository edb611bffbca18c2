import SimulationDoubles
import Testing

@testable import Simulation

@MainActor @Suite(.timeLimit(.minutes(3)), .serialized)
struct ExportTests {
  @Test func anExportCancelledBeforeItBeginsWritesNothing() async throws {
    let stage = try await Stage(size: 4)
    stage.simulation.send(["export a.txt"])
    #expect(stage.simulation.interrupt())
    try await stage.enter("status")
    #expect(stage.files["a.txt"] == nil)
  }

  @Test func quitLetsAnExportFinishEvenIfItCancelsItsLine() async throws {
    let stage = try await Stage(size: 4)
    try await stage.begin("export slow.txt; status")
    try await stage.until { stage.isExporting }
    stage.simulation.send(["quit"])
    stage.files.letThrough()
    try await stage.until { stage.hasQuit }
    #expect(stage.files["slow.txt"] == "..\n..\n")
  }

  @Test func anExportRunsBesideTheRunAndQuitWaitsForIt() async throws {
    let stage = try await Stage(size: 4)
    try await stage.enterBesideExport("infect 1,2; export slow.txt")
    #expect(stage.simulation.state.progress.map(\.label) == ["Writing slow.txt"])
    try await stage.enterBesideExport("infect all")
    try await stage.begin("quit")
    #expect(!stage.hasQuit)
    stage.files.letThrough()
    try await stage.until { stage.hasQuit }
    #expect(stage.files["slow.txt"] == ".#\n..\n")
  }

  @Test func controlCStopsAnExport() async throws {
    let stage = try await Stage(size: 4)
    try await stage.enterBesideExport("export slow.csv")
    #expect(stage.simulation.interrupt())
    stage.files.letThrough()
    try await stage.until { stage.simulation.state.progress.isEmpty }
    #expect(stage.files["slow.csv"] == nil)
  }
}
