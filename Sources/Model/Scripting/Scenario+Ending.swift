import Commands
import Epidemic
import Runs
import Scenarios

extension Scenario {
  /// Takes a last `step N` for `finish`, if the scenario's own outbreak ends just there. Another seed
  /// or setting would otherwise be cut off at a step that means nothing to it.
  ///
  /// It plays the scenario once to find out. Of `flags` it takes only what the scenario cannot be
  /// played without, or only at far greater cost.
  package mutating func settleEnd(
    flags: Options, files: FileCommands, lanes: Lanes, monitor: WorkMonitor
  ) throws {
    var own = Options()
    if !isSaved {
      own.isSweep = flags.engine ?? .people != .people
      own.engine = flags.engine
      own.groupSize = flags.groupSize
    }
    guard
      let script = (try? script(flags: own))
        ?? (try? script(values: flags.scenario.values, flags: own)),
      let seed = script.seed, let last = script.lastSteps,
      case .run(.step(let count)) = script.lines[last].command
    else { return }

    let run = Run(script.journal(seed: seed), lanes: lanes, memoryLimit: files.budget.forGrids)
    var index = 0
    var start = 0
    var endsThere = false
    do {
      try Executor(run, for: .opened, files: files).play(script, monitor: monitor) { _, _ in
        if index == last {
          let isOver = !run.status.canChange && run.status.totalCases > 0
          // A saved run has no step to spare, unless it has been edited since.
          endsThere = isOver && (script.isSaved || run.step - start == count)
        }
        start = run.step
        index += 1
      }
    } catch is Refusal where !isSaved {
      // The values that were given may not be refused, and if they are their own run says so.
    }
    runsToTheEnd = endsThere
  }
}
