import Dispatch
import Epidemic
import Platform

/// A file system in memory, which notes every path that is read.
package final class MemoryFiles: Files {
  private final class Writer: FileWriter {
    var bytes: [UInt8] = []

    func write(_ more: [UInt8]) { bytes += more }
    func publish() {}
  }

  private final class Claim {
    private let release: () -> Void

    init(release: @escaping () -> Void) { self.release = release }

    deinit { release() }
  }

  /// Reading or writing a path that starts with this waits for `letThrough()`.
  private static let slowPrefix = "slow"

  package let encoding: String? = nil
  private let hasLocks: Guarded<Bool> = Guarded(true)
  private let claims = Guarded<Set<String>>([])
  private let gate = DispatchSemaphore(value: 0)
  private let stored: Guarded<[String: [UInt8]]>
  private let pathsRead = Guarded<[String]>([])

  package init(_ texts: [String: String] = [:]) {
    stored = Guarded(texts.mapValues { Array($0.utf8) })
  }

  package var texts: [String: String] {
    stored.withLock { $0.mapValues { String(decoding: $0, as: UTF8.self) } }
  }

  package var reads: [String] { pathsRead.withLock { $0 } }

  package subscript(path: String) -> String? {
    get { texts[path] }
    set { stored.withLock { $0[path] = newValue.map { Array($0.utf8) } } }
  }

  package func letThrough() { gate.signal() }

  package func read(_ path: String, atMost limit: Int) throws -> [UInt8] {
    if path.hasPrefix(Self.slowPrefix) { gate.wait() }
    pathsRead.withLock { $0.append(path) }
    guard let bytes = stored.withLock({ $0[path] }) else { throw FileProblem.missing(path) }
    guard bytes.count <= limit else { throw FileProblem.tooLarge(path, limit: limit) }
    return bytes
  }

  package func write(_ path: String, replacing: Bool, _ body: (any FileWriter) throws -> Void)
    throws
  {
    if path.hasPrefix(Self.slowPrefix) { gate.wait() }
    guard replacing || self[path] == nil else { throw FileProblem.exists(path) }
    let writer = Writer()
    try body(writer)
    stored.withLock { $0[path] = writer.bytes }
  }

  package func isFile(_ path: String) -> Bool { stored.withLock { $0[path] != nil } }

  package func route(to path: String, from folder: String) -> [String]? {
    path.hasPrefix("/") ? nil : path.split(separator: "/").map(String.init)
  }

  package func move(_ path: String, to newPath: String) -> Bool {
    stored.withLock { files in
      guard files[newPath] == nil, let bytes = files.removeValue(forKey: path) else { return false }
      files[newPath] = bytes
      return true
    }
  }

  package func isSameFile(_ one: String, _ other: String) -> Bool {
    one.trimmingPrefix("./") == other.trimmingPrefix("./")
  }

  package func names(in folder: String) -> [String] {
    texts.keys.filter { $0.hasPrefix(folder + "/") }.map { String($0.dropFirst(folder.count + 1)) }
  }

  package func remove(_ path: String) { self[path] = nil }

  package func claim(_ path: String) -> AnyObject? {
    claims.withLock { $0.insert(path).inserted }
      ? Claim { [self] in _ = claims.withLock { $0.remove(path) } } : nil
  }

  package func isUnclaimed(_ path: String) -> Bool {
    hasLocks.withLock { $0 } && !claims.withLock { $0.contains(path) }
  }

  /// As on some network homes.
  package func refuseLocks() { hasLocks.withLock { $0 = false } }

  /// As when every process is killed.
  package func dropClaims() { claims.withLock { $0 = [] } }

  package func makePrivateFolder(_ path: String) {}
}
