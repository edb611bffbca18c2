import Commands
import Epidemic
import Scenarios

/// The part of an order that needs the run, with all that it must know of the main queue.
struct Errand: Sendable {
  let action: Order.Action
  let archivist: Archivist
  let keeper: Keeper
  let period: Period
  let isPaused: Bool
  let fallbackSeed: UInt64

  func run(on interpreter: Interpreter, monitor: WorkMonitor, isResuming: Bool) throws -> Outcome {
    let run = interpreter.run
    interpreter.files = archivist.shelf.files
    // The old run is kept only once what replaces it has succeeded, for that may read `last`.
    func open(_ script: Script, watching: Bool) throws -> Outcome {
      let old = SavedRun(run, period: period)
      let outcome = try archivist.open(
        script, in: run, watching: watching, fallbackSeed: fallbackSeed, monitor: monitor)
      // The last run is about to lose its file, so it is worth keeping again as it is.
      let isElsewhere = script.name != Shelf.lastRunName
      keeper.keep(old, replacedBy: isElsewhere ? SavedRun(run, period: period) : nil)
      return outcome
    }

    switch action {
    case .touch(let edit, let continuing):
      return Outcome(replies: [
        try interpreter.touch(edit, continuing: continuing, monitor: monitor)
      ])
    case .command(.run(.reset(let seed))):
      keeper.keep(SavedRun(run, period: period))
      return try interpreter.execute(.reset(seed: seed))
    case .command(.run(let command)):
      return try interpreter.execute(command, monitor: monitor, resuming: isResuming)
    case .command(.query(let query)):
      return try interpreter.answer(query, isPaused: isPaused, period: period, monitor: monitor)
    case .command(.view(.panes(.compare))):
      return Outcome(replies: try Comparer(run: run).sideBySide(monitor: monitor))
    case .command(.view(let command)):
      try interpreter.watch(for: command, monitor: monitor)
      return Outcome(sight: .chart(command))
    case .command(.save(let destination)):
      return try archivist.save(run, to: destination, period: period)
    case .command(.export(let destination)): return try archivist.export(run, to: destination)
    case .command(.load(let request)):
      return try open(archivist.script(for: request, monitor: monitor), watching: false)
    case .command(.play(let request)):
      return try open(archivist.script(for: request, monitor: monitor), watching: true)
    case .begin(let script?): return try open(script, watching: true)
    case .begin(nil):
      // The parameter screen may have put an R0 out of reach.
      guard case .failure(let problem) = Result(catching: run.read(\.rule).check) else {
        return Outcome()
      }
      try run.set(.r0(nil))
      return Outcome(replies: [
        Reply(
          .warning, "r0 is off, and chance is \(run.read(\.rule).chance.roundedText). \(problem)")
      ])
    case .command, .refused, .nothing: return Outcome()
    }
  }
}
