import Commands
import Epidemic
import Exports
import Runs
import Scenarios
import Scripting

/// How the run stood when some work ended. It is all that the simulation's decisions rest on.
struct RunReport: Sendable {
  var status: Status
  var hasEdits: Bool = false
  var comparisons: Comparisons = Comparisons()
  var names: RunNames = RunNames()
  var conclusion: LessonConclusion? = nil
  var isWatching: Bool = false
  var canRerun: Bool = false
  /// What happened by itself.
  var news: [Reply] = []
  /// The counts and the whole of a small group, if they were asked for.
  var moment: Snapshot? = nil
}

extension RunReport {
  init(of interpreter: Executor, withMoment: Bool) {
    let run = interpreter.run
    self.init(
      status: run.status, hasEdits: run.journal.hasEdits, comparisons: run.comparisons,
      news: interpreter.takeNews())
    (conclusion, isWatching) = (LessonConclusion(of: run), !run.watched.isEmpty)
    canRerun = hasEdits || comparisons.hasRunToRepeat
    names =
      withMoment ? RunNames(asTypedIn: comparisons) : RunNames(of: run.journal, in: comparisons)
    guard withMoment else { return }
    let isSmall = status.layout.columns <= TextGrid.widestWhole
    moment = run.read { $0.snapshot(of: isSmall ? [TextGrid.window(onto: $0.layout.bounds)] : []) }
    moment?.status = status
  }
}
