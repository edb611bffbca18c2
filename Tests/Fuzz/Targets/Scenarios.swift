import Commands
import Epidemic
import Platform
import Runs
import Scenarios
import Scripting
import Simulation
import Synchronization

extension FuzzTarget {
  /// Any file either fails and changes nothing, or gives a run that can be saved, loaded and played.
  static let scenarios = FuzzTarget(
    name: "scenarios", longestInput: 1_024,
    seeds: Lesson.all.map(\.text)
      + Vocabulary.examples.map {
        "format 1\nseed ${seed=4}\ninfect 2,2\nstep 2\n\($0)\nstep\nrewind 2\nundo\nfinish 9\n"
      },
    words: Vocabulary.commands + Vocabulary.examples.filter { $0.count < 40 }.map { "\n\($0)\n" }
      + ["${a=1}", "${a}", "$${", "\r\n", "\nformat ", "\ngroup-size ", "\nseed "]
  ) { bytes in
    let original = SmallRun()
    let before = original.state
    guard accepted({ try original.open(bytes) }) == true else {
      return require(original.state == before, "a failed open changes nothing")
    }
    require(original.run.status.census.total == SmallRun.size, "the counts add up")

    let saved = (try? SavedRun(original.run, period: .standard).text()) ?? "unsaved"
    let (loaded, played) = (SmallRun(), SmallRun())
    require((try? loaded.open(Array(saved.utf8))) == true, "this loads:\n\(saved)")
    require(loaded.state == original.state, "this loads the same:\n\(saved)")
    require((try? played.open(Array(saved.utf8), watching: true)) == true, "this plays:\n\(saved)")
    // What is pending would come early as soon as time moved.
    guard original.run.journal.pending.isEmpty else { return }
    try? played.run.advance(to: original.run.status.step)
    require(played.state == original.state, "this plays the same:\n\(saved)")
  }
}

/// A group with a short last row, on which a scenario is cancelled once it has taken enough steps.
private struct SmallRun {
  static let size = 95

  let run = Run(Journal(GroupLayout(size: 7), seed: 0, startingRule: Rule()))

  var state: [String] {
    let letters = run.read { grid in (0..<100).map { grid[$0 / 10, $0 % 10]?.letter ?? " " } }
    return [String(letters), run.status.line(isPaused: true), "\(run.status.rule)"]
  }

  /// Returns whether it reached the end.
  func open(_ bytes: [UInt8], watching: Bool = false) throws -> Bool {
    var flags = Options()
    flags.groupSize = Self.size
    let script = try Scenario(name: "a.txt", bytes: bytes).script(flags: flags)
    let allowance = Allowance(steps: watching ? 1_000 : 300)
    defer { allowance.monitor.withLock { $0 = nil } }
    let monitor = WorkMonitor { allowance.spend() }
    allowance.monitor.withLock { $0 = monitor }
    do {
      let files = FileCommands(
        scenarios: ScenarioStore(files: DiskFiles(), stateFolder: nil),
        budget: MemoryBudget(total: 1 << 30)
      )
      let executor = Executor(run, for: .opened, files: files)
      executor.fallbackSeed = 1
      _ = try executor.open(script, watching: watching, monitor: monitor)
      return true
    } catch EpidemicError.cancelled {
      return false
    }
  }
}

private final class Allowance: Sendable {
  let monitor = Mutex<WorkMonitor?>(nil)
  private let left: Atomic<Int>

  init(steps: Int) {
    left = Atomic(steps)
  }

  func spend() {
    if left.subtract(1, ordering: .relaxed).newValue < 0 { monitor.withLock { $0?.cancel() } }
  }
}
