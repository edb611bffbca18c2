import Commands
import Epidemic
import Exports
import Runs
import Scenarios
import Scripting

/// What a simulation tells whoever listens, on the main queue.
package enum SimulationEvent: Sendable {
  /// A snapshot taken now would differ. It is not sent again until one has been taken.
  case changed
  /// How the run stands after a command or a step, under scripted pacing.
  case moment(Snapshot)
  /// `state` may differ.
  case settled
  /// Everything that was sent has been carried out.
  case ready
  case said(Reply)
  /// The run has gone back, or another has taken its place, perhaps of another size.
  case restarted(GroupLayout)
  case focusHint(FocusHint)
  /// A command for the view has reached its turn.
  case view(ViewCommand)
  case chose(SimulationChoice)
}

/// What the user chose. Where that leads is the Coordinator's business.
package enum SimulationChoice: Equatable, Sendable {
  /// With the settings as they now stand, and what was entered after `back`.
  case back(Parameters, unread: [String])
  /// The scenario that it was to open with failed, for this reason.
  case couldNotOpen(String, unread: [String])
  /// Nothing more runs until `open` is called again.
  case help
  case quit
}

/// What there is to show of a simulation apart from its grid.
package struct SimulationState: Equatable, Sendable {
  package var isPaused: Bool = false
  /// Whether steps are being taken at full speed, whatever T is.
  package var isHurrying: Bool = false
  package var canRerun: Bool = false
  package var period: Period = .standard
  /// The time that steps are really taking, while that is much more than T.
  package var achievedPeriod: Duration? = nil
  /// With no curves chosen, it has the sick and the model's own counts.
  package var chart: ChartChoice = ChartChoice()
  package var comparisons: Comparisons = Comparisons()
  /// Of this run and the others in the notebook.
  package var names: RunNames = RunNames()
  /// What a lesson has to say, once its run is over.
  package var conclusion: LessonConclusion? = nil
  package var progress: [Progress] = []
  /// Worked out only while `wantsCases`.
  package var cases: KnownCases = KnownCases()

  package init() {}
}

/// A command or an export that is taking a while.
package struct Progress: Equatable, Sendable {
  package var label: String
  /// From 0 to 1.
  package var fraction: Double
}

/// The scenario that a simulation starts with.
package enum SimulationOpening: Sendable {
  /// To be watched.
  case script(Script)
  /// A `load` or a `play`. If it fails, the simulation ends.
  case command(Command)
}

/// What a simulation may use of the world outside it.
@MainActor
package struct SimulationServices {
  package var time: any Timekeeper
  package var fileCommands: FileCommands
  package let autosaves: AutosaveStore
  /// How soon a change is copied for `load last`. With `nil` a run is kept only when it ends.
  package var keepingDelay: Duration? = .seconds(1)
  package var threads: Int
  package var makeSeed: () -> UInt64

  package init(
    time: any Timekeeper, fileCommands: FileCommands, threads: Int, makeSeed: @escaping () -> UInt64
  ) {
    self.time = time
    self.fileCommands = fileCommands
    autosaves = AutosaveStore(for: fileCommands.scenarios)
    self.threads = threads
    self.makeSeed = makeSeed
  }
}
