import Commands
import Scripting
import Testing

@testable import Platform

struct FileLimitsTests {
  @Test(arguments: [
    (11, 11, 100, false), (9, 9, 100, true), (60, 9, 100, true), (1, 60, 100, true),
    (1, 1, 257, false),
  ])
  func onlyAFilesOwnCostCounts(elapsed: Int, processor: Int, mebibytes: Int, passes: Bool) {
    let cost = ProcessCost(processorTime: .seconds(processor), peakMemory: mebibytes << 20)
    for isOneOfSeveral in [true, false] {
      let limits = FileLimits(
        Options(), budget: MemoryBudget(total: 256 << 20), isOneOfSeveral: isOneOfSeveral)
      let passed = (try? limits.check(cost, after: .seconds(elapsed))) != nil
      #expect(passed == (passes || !isOneOfSeveral))
    }
  }
}
