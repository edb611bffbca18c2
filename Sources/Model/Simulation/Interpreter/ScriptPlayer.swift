import Commands
import Epidemic
import Scenarios

/// Takes a run through a script at full speed, with no clock and no screen.
package struct ScriptPlayer {
  package static var cannotOpenAnother: Refusal {
    Refusal("A scenario opened this way cannot open another. Copy the other's commands in.")
  }

  package let interpreter: Interpreter
  /// T, if the script has set it. It decides how many steps `wait TIME` takes.
  package var period: Period? = nil
  private let budget: MemoryBudget
  private let monitor: WorkMonitor
  private let onReply: (Reply) -> Void

  package init(
    on interpreter: Interpreter, budget: MemoryBudget, monitor: WorkMonitor = WorkMonitor(),
    onReply: @escaping (Reply) -> Void = { _ in }
  ) {
    self.interpreter = interpreter
    self.budget = budget
    self.monitor = monitor
    self.onReply = onReply
  }

  /// Stops at the first error, which is thrown with its file and line. Commands that do not change
  /// the run go to `other`, so the caller decides which files a script may touch.
  package mutating func play(
    _ script: Script, other: (Command, inout ScriptPlayer) throws -> Void = { _, _ in }
  ) throws {
    if script.setsPeriod { period = script.parameters.period }
    if script.goesBack { interpreter.run.keepCheckpoints() }
    interpreter.declaredTags = script.tagNames
    let runSeed = interpreter.run.journal.seed
    for line in script.lines {
      try monitor.check()
      do {
        switch line.command {
        case .run(var command):
          // The file's own seed stands for the run's, however that was given.
          if let seed = command.seed, seed == script.ownSeed {
            command = command.replacingSeed(with: runSeed)
          }
          report(try interpreter.execute(command, monitor: monitor).replies)
        case .wait(let time): report([try wait(time)])
        case .setPeriod(let new): period = new
        case .back, .quit: return
        default: try other(line.command, &self)
        }
      } catch let error where error as? EpidemicError != .cancelled {
        throw Refusal(budget.explain(error)).located(in: script.name, line: line.number)
      }
    }
    interpreter.run.notebook.lesson = script.lessonValues.map { (script.name, $0) }
  }

  private func wait(_ time: Period?) throws -> Reply {
    let steps = time.map { $0.microseconds / (period ?? .standard).microseconds }
    return try interpreter.finish(
      steps, endlessLimit: RunCommand.endlessWaitLimit, monitor: monitor)
  }

  private func report(_ replies: [Reply]) {
    for reply in interpreter.takeNews() + replies { onReply(reply) }
  }
}
