import Commands
import Scenarios

extension SimulationPresenter {
  /// Drops all work, keeps the run for `load last`, and frees it. If it is ending already, the
  /// newer `done` takes the older one's place.
  package func end(then done: @escaping () -> Void) {
    onEnded = done
    guard !hasEnded else { return }
    hasEnded = true
    queue.isOpen = false
    queue.cancelAll()
    exports.cancelAll()
    let keep = Job(givesWay: false) { [period, shelf = services.shelf] interpreter, _, _ in
      try shelf.keepAsLast(interpreter.run.recording, period: period)
      return Job.Outcome()
    } completion: { [self] _, _ in
      // A home that cannot be written to is no reason to stay.
      worker.close()
      exports.afterAll { [self] in onEnded.take()?() }
    }
    worker.submit(keep)
  }

  /// `back` or `quit`. Exports are finished first, unless the user stops them.
  func leave(quitting: Bool, _ turn: Turn) {
    if exports.isBusy { view.show(Reply(.result, "Finishing the export first. Ctrl-C stops it.")) }
    afterExports(turn) { [weak self] in
      guard let self, queue.turns.contains(where: { $0 === turn }) else { return }
      let unread = turn.unread
      end { [self] in
        let parameters = Parameters(
          groupSize: report.status.layout.size, rule: report.status.rule, period: period)
        onChoice(quitting ? .quit : .back(parameters, unread: unread))
      }
    }
  }
}
