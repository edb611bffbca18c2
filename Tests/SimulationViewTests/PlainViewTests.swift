import Commands
import Epidemic
import ScreenDoubles
import Testing

@testable import Simulation
@testable import SimulationScreen

@MainActor
struct PlainViewTests {
  private let lines = RecordingLines()

  @Test(arguments: [true, false])
  func onlyAPersonIsToldOfALongCommandAndOnlyOnce(isPerson: Bool) {
    let view = PlainSimulationView(input: lines, output: lines, showsPrompts: isPerson)
    for fraction in [0.1, 0.5] {
      var controls = SimulationControls()
      controls.state.progress = [.init(label: "Stepping.", fraction: fraction)]
      view.show(controls)
    }
    #expect(lines.printed == (isPerson ? ["Stepping."] : []))
  }

  @Test func countsArePrintedOnlyWhenTheyChange() {
    let view = PlainSimulationView(input: lines, output: lines, showsPrompts: false)
    let layout = GroupLayout(size: 10_000)
    var snapshot = Grid(GroupLayout(size: layout.size), seed: 1, rule: Rule()).reader.snapshot(
      of: [])
    for sick in [0, 0, 9] {
      snapshot.status.sample.census = Census([.healthy: 10_000 - sick, .sick: sick])
      view.show(
        SimulationFrame(
          snapshot: snapshot,
          viewport: Viewport(layout: layout), summary: [], changedSettings: []))
    }
    #expect(
      lines.printed.dropFirst() == [
        "Healthy 10000   Sick 0   Step 0", "Healthy 9991   Sick 9   Step 0",
      ])
  }
}
