/// The limits that cgroups, version 1 or 2, put on this process. Other systems have none.
struct ControlGroups: Sendable {
  /// The text of a file, if it is there.
  let read: @Sendable (String) -> String?

  var memory: Int? {
    // Past `memory.high` a process is not killed, but is slowed almost to a stop.
    let current = folders(of: "").flatMap {
      numbers(in: $0 + "/memory.max") + numbers(in: $0 + "/memory.high")
    }
    let legacy = folders(of: "memory").flatMap { numbers(in: $0 + "/memory.limit_in_bytes") }
    return (current + legacy).min()
  }

  /// The CPU quota, rounded up to whole cores.
  var cores: Int? {
    let current = folders(of: "").map { numbers(in: $0 + "/cpu.max") }
    let legacy = folders(of: "cpu").map {
      numbers(in: $0 + "/cpu.cfs_quota_us") + numbers(in: $0 + "/cpu.cfs_period_us")
    }
    return (current + legacy).filter { $0.count == 2 }.map { ($0[0] - 1) / $0[1] + 1 }.min()
  }

  /// The process's group and all those above it, as each one's limit applies. Version 2 has one
  /// controller, with no name.
  private func folders(of controller: String) -> [String] {
    let lines = (read("/proc/self/cgroup") ?? "").split(separator: "\n")
    return lines.flatMap { line -> [String] in
      let fields = line.split(separator: ":", maxSplits: 2, omittingEmptySubsequences: false)
      guard fields.count == 3,
        fields[1].split(separator: ",", omittingEmptySubsequences: false).contains(controller[...])
      else { return [] }
      let root = controller.isEmpty ? "/sys/fs/cgroup" : "/sys/fs/cgroup/" + controller
      let parts = fields[2].split(separator: "/").map(String.init)
      return (0...parts.count).map { ([root] + parts.prefix($0)).joined(separator: "/") }
    }
  }

  /// Leaves out `max` and `-1`, which stand for no limit.
  private func numbers(in path: String) -> [Int] {
    (read(path) ?? "").split(whereSeparator: \.isWhitespace).compactMap { Int($0) }
      .filter { $0 > 0 }
  }
}
