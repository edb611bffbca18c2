import Commands
import Scenarios
import Scripting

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
