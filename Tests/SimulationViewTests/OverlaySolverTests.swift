import Epidemic
import Exports
import RunShorthand
import Runs
import Testing

@testable import SimulationScreen

@MainActor
struct OverlaySolverTests {
  private func request(among size: Int, for steps: Int) throws -> TextbookEquations.Request {
    let run = Run(Journal(GroupLayout(size: size), seed: 1, startingRule: Rule()))
    try run.apply(Edit(.infect, [.center]))
    let snapshot = run.read { $0.snapshot(of: []) }
    return .init(.textbook, for: snapshot, from: snapshot.curve[0], horizon: steps)
  }

  @Test func aChartNeverWaitsForTheEquationsOrShowsThoseOfAnotherRun() async throws {
    let solver = OverlaySolver()
    let first = try request(among: 100, for: 5)
    await withCheckedContinuation { done in
      #expect(solver.solution(to: first) { done.resume() } == nil)
    }
    #expect(solver.solution(to: first) {}?.samples.last?.totalCases == 100)
    #expect(solver.solution(to: try request(among: 100, for: 6)) {}?.request == first)
    #expect(solver.solution(to: try request(among: 400, for: 5)) {} == nil)
  }
}
