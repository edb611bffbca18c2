import Commands
import Epidemic
import Runs
import Scenarios
import Sweep

/// Plays one scenario with either engine.
struct Bench {
  let script: Script

  init(_ text: String, flags: String = "--engine counts") throws {
    let call: Invocation = try Invocation(
      arguments: ["run", "s"] + flags.split(separator: " ").map(String.init))
    script = try Scenario(name: "s", bytes: Array(text.utf8)).script(flags: call.options)
  }

  func play(on engine: EngineKind = .counts, seed: Int = 1) throws -> Run {
    try ScriptRunner(threads: 1, budget: MemoryBudget(total: 1 << 30), monitor: WorkMonitor()).play(
      script.running(on: engine), seed: ScriptRunner.seed(ofRun: seed, from: 22))
  }
}
