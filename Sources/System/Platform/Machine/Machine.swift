import CPlatform
import Libc

/// What this process may use of the computer, which in a container is less than the computer has.
package enum Machine {
  package static let cores: Int = max(1, min(Int(platform_usable_cores()), groups.cores ?? .max))

  /// In bytes.
  package static let memory: Int = min(
    sysconf(Int32(_SC_PHYS_PAGES)) * sysconf(Int32(_SC_PAGESIZE)), groups.memory ?? .max,
    Int(platform_memory_limit()))

  private static let groups: ControlGroups = ControlGroups { path in
    (try? DiskFiles().read(path, atMost: 1 << 16)).map { String(decoding: $0, as: UTF8.self) }
  }
}
