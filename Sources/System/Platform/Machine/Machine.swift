import CPlatform
import Libc

/// What this process may use of the computer, which in a container is less than the computer has.
package enum Machine {
  package static let cores: Int = max(1, min(Int(platform_usable_cores()), groups.cores ?? .max))

  /// In bytes.
  package static let memory: Int = min(
    sysconf(Int32(_SC_PHYS_PAGES)) * sysconf(Int32(_SC_PAGESIZE)), groups.memory ?? .max,
    Int(platform_memory_limit()))

  /// The command line. `CommandLine.arguments` would spoil a name that is not UTF-8.
  package static let arguments: [String] = (0..<Int(CommandLine.argc)).compactMap { index in
    CommandLine.unsafeArgv[index].map { String(systemName: $0) }
  }

  /// A path by which this program can be started again.
  package static let program: String = String(systemName: platform_own_program())

  /// The variables that the process started with.
  package static let environment: [String: String] = {
    let entries = sequence(first: environ, next: { $0 + 1 }).prefix { $0.pointee != nil }
    let pairs = entries.compactMap { $0.pointee }.map { entry in
      let text = String(systemName: entry)
      let name = text.prefix { $0 != "=" }
      return (String(name), String(text.dropFirst(name.count + 1)))
    }
    return Dictionary(pairs) { first, _ in first }
  }()

  /// Where the program keeps what it remembers between runs; `nil` if there is no home.
  package static func stateFolder(in environment: [String: String]) -> String? {
    // The XDG specification says to ignore a relative path.
    if let state = environment["XDG_STATE_HOME"], state.hasPrefix("/") {
      return state + "/contagion"
    }
    guard let home = environment["HOME"], !home.isEmpty else { return nil }
    return home + "/.local/state/contagion"
  }

  private static let groups: ControlGroups = ControlGroups { path in
    (try? DiskFiles().read(path, atMost: 1 << 16)).map { String(decoding: $0, as: UTF8.self) }
  }
}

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

/// The lower of `ulimit -v` and `ulimit -d`. Unlike other limits on memory, they count what is only
/// reserved, such as the whole stack of every thread.
package struct Ulimit: Sendable {
  /// `nil` if neither is set.
  package static let current: Ulimit? =
    platform_memory_limit() == .max ? nil : Ulimit(bytes: platform_memory_limit())

  /// Below this the program's code and its own threads leave no room for a run.
  package static let smallest: Int = 96 << 20

  private static let stackSize: Int = 2 << 20
  /// What the C library reserves for each heap but the first. It would give each thread its own.
  private static let heapSize: Int = 64 << 20
  /// For the queues, timers and signals.
  private static let otherThreads: Int = 12

  package let bytes: Int

  private var extraHeaps: Int { min(bytes / 8 / Self.heapSize, 1_024) }

  /// Makes threads reserve less. Call it before any is started.
  package func economise() {
    platform_limit_threads(Self.stackSize, Int32(1 + extraHeaps))
  }

  /// How many lanes of work fit beside so much memory. An export has as many again.
  package func lanes(beside budget: Int) -> Int {
    let stacks = (bytes - budget - extraHeaps * Self.heapSize) / Self.stackSize
    return max(1, (stacks - Self.otherThreads) / 2)
  }
}
