import Commands
import Dispatch
import Scenarios
import Scripting
import Simulation
import TestSupport

/// Lets all that is already waiting on the main queue run.
@MainActor
package func nextTurn() async {
  await withCheckedContinuation { done in DispatchQueue.main.async { done.resume() } }
}

package struct CameToRest: Error, CustomStringConvertible {
  package let description = "Nothing more will happen, and the condition does not hold."
}

/// Lets the main queue run until a condition holds. It fails as soon as all has come to rest.
@MainActor
package func until(_ condition: () -> Bool, orAtRest isAtRest: () -> Bool) async throws {
  var turnsAtRest = 0
  while true {
    await nextTurn()
    if condition() { return }
    // A signal and the frame that it asks for each take a turn.
    turnsAtRest = isAtRest() ? turnsAtRest + 1 : 0
    guard turnsAtRest < 4 else { throw CameToRest() }
    if turnsAtRest == 0 { try await Task.sleep(for: .microseconds(200)) }
  }
}

extension Simulation {
  /// Returns once nothing more will happen without input or time.
  package func comeToRest() async throws {
    do { try await until({ false }, orAtRest: { isAtRest }) } catch is CameToRest {}
  }
}

extension SimulationServices {
  package init(time: ManualTimekeeper, files: MemoryFiles, memory: Int = 1 << 32) {
    let scenarios = ScenarioStore(files: files, stateFolder: "state")
    self.init(
      time: time,
      fileCommands: FileCommands(scenarios: scenarios, budget: MemoryBudget(total: memory)),
      threads: 2, makeSeed: { 7 })
    keepingDelay = nil
  }
}
