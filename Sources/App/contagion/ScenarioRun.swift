import Commands
import Epidemic
import Exports
import Platform
import Runs
import Scenarios
import Scripting
import Simulation

/// A scenario with no clock and no screen.
struct ScenarioRun: Sendable {
  private let context: ResolvedOptions
  private let script: Script

  init(_ name: String, _ context: ResolvedOptions) throws {
    self.context = context
    script = try context.readScript(named: name)
  }

  func play(monitor: WorkMonitor, show: @escaping (Reply) -> Void) throws -> Status {
    let run = Run(
      script.journal(seed: script.seed ?? ResolvedOptions.randomSeed()),
      lanes: Lanes(count: context.threads), memoryLimit: context.budget.forGrids)
    for warning in script.warnings + script.ruleWarnings {
      show(Reply(.warning, warning))
    }
    if let advice: String = script.countsAdvice(runs: 1, flags: context.options) {
      show(Reply(.warning, advice))
    }
    try Executor(run, may: .batch, files: context.fileCommands).play(script, monitor: monitor) {
      _, outcome in
      _ = try outcome.export?.write(
        using: context.scenarios.files, threads: context.threads, monitor: monitor,
        warn: { show(Reply(.warning, $0)) })
      // What an opened scenario said at its last step is no part of this one's output.
      let isOpening: Bool = if case .opened = outcome.focusHint { true } else { false }
      for reply in outcome.replies
      where reply.kind != .result && (!isOpening || reply.kind == .warning) { show(reply) }
    }
    if let conclusion: LessonConclusion = LessonConclusion(of: run) {
      show(Reply(.narration, lines: conclusion.lines))
    }
    return run.status
  }
}
