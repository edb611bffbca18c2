import Commands
import Scenarios
import SimulationScreen
import TestSupport

/// Lets the main queue run until a condition holds. A suite's time limit ends a wait that never does.
@MainActor
package func until(_ condition: () -> Bool) async throws {
  repeat { try await Task.sleep(for: .microseconds(200)) } while !condition()
}

extension SimulationServices {
  package init(time: ManualTimekeeper, files: MemoryFiles, memory: Int = 1 << 32) {
    self.init(
      time: time, shelf: Shelf(files: files, stateFolder: "state"), threads: 2,
      budget: MemoryBudget(total: memory), makeSeed: { 7 })
  }
}
