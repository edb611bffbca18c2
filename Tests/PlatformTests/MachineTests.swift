import Foundation
import Testing

@testable import Platform

struct MachineTests {
  func groups(_ membership: String, _ files: [String: String]) -> ControlGroups {
    ControlGroups { $0 == "/proc/self/cgroup" ? membership : files[String($0.dropFirst(15))] }
  }

  @Test func takesTheTightestLimitAboveAVersion2Group() {
    let limits = groups(
      "0::/a/b\n",
      [
        "a/b/memory.max": "max\n", "a/memory.max": "4096\n", "memory.max": "8192\n",
        "a/b/cpu.max": "150000 100000\n", "a/cpu.max": "max 100000\n",
      ])
    #expect(limits.memory == 4_096)
    #expect(limits.cores == 2)
  }

  @Test(arguments: [
    ("2048", "4096", 2_048), ("8192", "4096", 4_096), ("max", "4096", 4_096),
    ("1024", "max", 1_024),
  ])
  func takesTheLowerOfTheHighAndTheMost(high: String, most: String, expected: Int) {
    #expect(groups("0::/a\n", ["a/memory.high": high, "a/memory.max": most]).memory == expected)
  }

  @Test func readsVersion1InsideAContainer() {
    let limits = groups(
      "4:memory:/hidden\n2:cpu,cpuacct:/hidden\n",
      [
        "memory/memory.limit_in_bytes": "1000\n", "cpu/cpu.cfs_quota_us": "300000\n",
        "cpu/cpu.cfs_period_us": "100000\n",
      ])
    #expect(limits.memory == 1_000)
    #expect(limits.cores == 3)
  }

  @Test func findsNoLimitWhereNoneIsSet() {
    let limits = groups(
      "1:cpu:/\n", ["cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100"])
    #expect(limits.memory == nil)
    #expect(limits.cores == nil)
  }

  @Test func findsTheStateDirectory() {
    #expect(
      Machine.stateFolder(in: ["XDG_STATE_HOME": "/s", "HOME": "/h"]) == "/s/contagion")
    #expect(
      Machine.stateFolder(in: ["XDG_STATE_HOME": "s", "HOME": "/h"])
        == "/h/.local/state/contagion")
    #expect(Machine.stateFolder(in: [:]) == nil)
  }

  @Test func staysWithinTheComputer() {
    #expect((1...ProcessInfo.processInfo.processorCount).contains(Machine.cores))
    #expect((1 << 24...ProcessInfo.processInfo.physicalMemory).contains(UInt64(Machine.memory)))
  }
}
