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
