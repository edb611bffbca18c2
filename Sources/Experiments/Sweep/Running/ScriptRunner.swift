import Commands
import Epidemic
import Platform
import Runs
import Scenarios
import Scripting

/// One thread's share of the machine, on which it plays scripts.
package struct ScriptRunner {
  package let monitor: WorkMonitor
  let lanes: Lanes
  let files: FileCommands
  private let memoryLimit: Int

  init(one count: Int, of threads: Int, budget: MemoryBudget, monitor: WorkMonitor) {
    (files, self.monitor) = (
      FileCommands(scenarios: ScenarioStore(files: DiskFiles(), stateFolder: nil), budget: budget),
      monitor
    )
    (lanes, memoryLimit) = (Lanes(count: threads / count), budget.forGrids / count)
  }

  /// 48 bits, because a spreadsheet rounds a number of more than 15 figures.
  package static func seed(ofRun run: Int, from scenarioSeed: UInt64) -> UInt64 {
    Draws(seed: scenarioSeed, .sweepSeed, at: run)[0] >> 16
  }

  /// Such a refusal says nothing of the values that the run had.
  package func isForMemory(_ refusal: Refusal) -> Bool {
    refusal.description.contains(files.budget.explain(EpidemicError.outOfMemory(needed: 0)))
  }

  /// `crowd` takes the place of the people that the script would start with, and `prepare` sees the run first.
  package func play(
    _ script: Script, seed: UInt64, world: (any World)? = nil, prepare: (Run) -> Void = { _ in },
    warn: (String) -> Void = { _ in }
  ) throws -> Run {
    let journal: Journal = script.journal(seed: seed)
    let grid: Grid =
      world.map { Grid(journal.layout, seed: seed, rule: journal.startingRule, world: $0) }
      ?? Grid(journal)
    let run: Run = Run(journal, in: BareGrid(grid), lanes: lanes, memoryLimit: memoryLimit)
    prepare(run)
    try Executor(run, for: .opened, files: files).play(script, monitor: monitor) { _, outcome in
      for reply in outcome.replies where reply.kind == .warning { reply.lines.forEach(warn) }
    }
    return run
  }
}
