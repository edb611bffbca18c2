import CPlatform
import Libc

/// The real file system.
package struct DiskFiles: Files {
  package let encoding: String?

  package init(encoding: String? = nil) {
    self.encoding = encoding
    // A write past `ulimit -f` then fails, instead of ending the process.
    signal(SIGXFSZ, SIG_IGN)
  }

  package func read(_ path: String, atMost limit: Int) throws -> [UInt8] {
    let systemPath = try ResolvedPath.expand(path).systemName
    do {
      // Asked first, because merely opening a pipe or a device can wait or have effects.
      var facts = stat()
      try SystemError.check(stat(systemPath, &facts))
      try facts.requireOrdinaryFile(named: path)
      guard facts.st_size <= limit else { throw FileProblem.tooLarge(path, limit: limit) }
      let file = try OpenFile(open(systemPath, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC))
      let bytes = try file.read(count: limit == .max ? limit : limit + 1)
      guard bytes.count <= limit else { throw FileProblem.tooLarge(path, limit: limit) }
      return bytes
    } catch let error as SystemError {
      throw error.code == ENOENT ? FileProblem.missing(path) : .unreadable(path, code: error.code)
    }
  }

  package func write(
    _ path: String, replacing: Bool, _ body: (any FileWriter) throws -> Void
  ) throws {
    let file = try AtomicFile(path, replacing: replacing)
    try body(file)
    try file.finish()
  }

  package func isFile(_ path: String) -> Bool {
    facts(of: path).map { $0.st_mode & S_IFMT } == S_IFREG
  }

  package func route(to path: String, from folder: String) -> [String]? {
    guard let path = try? ResolvedPath.expand(path),
      let start = try? ResolvedPath.resolve(ResolvedPath.expand(folder)).pathParts,
      let end = ResolvedPath.parts(of: path),
      end.starts(with: start, by: { $0.utf8.elementsEqual($1.utf8) })
    else { return nil }
    return Array(end.dropFirst(start.count))
  }

  package func isSameFile(_ one: String, _ other: String) -> Bool {
    if let first = facts(of: one), let second = facts(of: other) {
      return first.st_dev == second.st_dev && first.st_ino == second.st_ino
    }
    guard let one = try? ResolvedPath.expand(one), let other = try? ResolvedPath.expand(other)
    else { return false }
    return ((try? ResolvedPath(one).path) ?? one) == ((try? ResolvedPath(other).path) ?? other)
  }

  package func makePrivateFolder(_ path: String) throws {
    let bytes = Array(try ResolvedPath.expand(path).utf8) + [UInt8(ascii: "/")]
    for end in bytes.indices where bytes[end] == UInt8(ascii: "/") {
      let folder = String(decoding: bytes[...end], as: UTF8.self).systemName
      let failure = mkdir(folder, 0o700) == 0 ? 0 : errno
      guard access(folder, F_OK) == 0 else { throw FileProblem.unwritable(path, code: failure) }
    }
  }

  package func names(in folder: String) -> [String] {
    guard let stream = opendir(folder.systemName) else { return [] }
    defer { closedir(stream) }
    var found: [(changed: Int, nanoseconds: Int, name: String)] = []
    while let entry = readdir(stream) {
      // The name is a C string inside the entry, which lasts until the next call.
      let name = withUnsafePointer(to: &entry.pointee.d_name) {
        String(systemName: UnsafeRawPointer($0).assumingMemoryBound(to: CChar.self))
      }
      guard name.first != ".", let facts = facts(of: folder + "/" + name) else { continue }
      #if canImport(Glibc)
        found.append((facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec, name))
      #else
        found.append((facts.st_mtimespec.tv_sec, facts.st_mtimespec.tv_nsec, name))
      #endif
    }
    return found.sorted { $0 < $1 }.map(\.name)
  }

  package func move(_ path: String, to newPath: String) -> Bool {
    guard let old = try? ResolvedPath.expand(path), let new = try? ResolvedPath.expand(newPath)
    else { return false }
    return platform_rename_exclusively(old.systemName, new.systemName) == 0
  }

  package func remove(_ path: String) {
    if let file = try? ResolvedPath.expand(path) { unlink(file.systemName) }
  }

  package func isUnclaimed(_ path: String) -> Bool {
    guard let file = try? openLock(path) else { return false }
    return withExtendedLifetime(file) { flock(file.number, LOCK_EX | LOCK_NB) == 0 }
  }

  package func claim(_ path: String) throws -> AnyObject? {
    let file = try openLock(path)
    // A file system with no locks must not stop a run from being kept.
    return flock(file.number, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK ? nil : file
  }

  private func openLock(_ path: String) throws -> OpenFile {
    let name = try ResolvedPath.expand(path).systemName
    do { return try OpenFile(open(name, O_RDWR | O_CREAT | O_CLOEXEC, 0o600)) } catch {
      throw FileProblem.unwritable(path, code: error.code)
    }
  }

  /// `nil` if nothing is there.
  private func facts(of path: String) -> stat? {
    guard let name = try? ResolvedPath.expand(path).systemName else { return nil }
    var facts = stat()
    return stat(name, &facts) == 0 ? facts : nil
  }
}

extension stat {
  func requireOrdinaryFile(named path: String) throws(FileProblem) {
    if st_mode & S_IFMT == S_IFDIR { throw .isFolder(path) }
    if st_mode & S_IFMT != S_IFREG { throw .notOrdinary(path) }
  }
}

/// Where a path really leads, whether or not a file is there yet.
///
/// C strings are copied at once and not kept.
struct ResolvedPath {
  /// Absolute, and free of `..` and symbolic links.
  private(set) var folder: String
  private(set) var name: String

  var path: String { folder == "/" ? "/" + name : folder + "/" + name }

  init(_ path: String, linksLeft: Int = 40) throws(SystemError) {
    let bytes = Array(path.utf8)
    let nameStart = bytes.lastIndex(of: UInt8(ascii: "/")).map { $0 + 1 } ?? 0
    let parent = String(decoding: bytes[..<nameStart], as: UTF8.self)
    folder = try Self.resolve(parent.isEmpty ? "." : parent)
    name = String(decoding: bytes[nameStart...], as: UTF8.self)
    guard !["", ".", ".."].contains(name) else { throw SystemError(code: EISDIR) }
    guard let target = Self.targetOfLink(self.path) else { return }
    guard linksLeft > 0 else { throw SystemError(code: ELOOP) }
    let isAbsolute = target.utf8.first == UInt8(ascii: "/")
    self = try ResolvedPath(isAbsolute ? target : folder + "/" + target, linksLeft: linksLeft - 1)
  }

  /// The names from the root on. Past a folder that does not exist they are taken as written, so
  /// that reading or writing is left to fail with the real cause.
  static func parts(of path: String) -> [String]? {
    if let whole = (try? resolve(path)) ?? (try? ResolvedPath(path).path) { return whole.pathParts }
    let written = path.pathParts
    guard !written.contains(".."), path.utf8.count < PATH_MAX else { return nil }
    let root = path.utf8.first == UInt8(ascii: "/") ? "/" : "./"
    return written.indices.reversed().lazy.compactMap { end in
      (try? resolve(root + written[..<end].joined(separator: "/"))).map {
        $0.pathParts + written[end...]
      }
    }.first
  }

  static func resolve(_ path: String) throws(SystemError) -> String {
    guard let resolved = realpath(path.systemName, nil) else { throw SystemError(code: errno) }
    defer { free(resolved) }
    return String(systemName: resolved)
  }

  /// No shell has expanded a `~/` that was typed at the prompt.
  static func expand(_ path: String) throws(FileProblem) -> String {
    guard !path.isEmpty, !path.utf8.contains(0) else { throw .invalidName(path) }
    guard path.hasPrefix("~/"), let home = getenv("HOME") else { return path }
    return String(systemName: home) + path.dropFirst()
  }

  private static func targetOfLink(_ path: String) -> String? {
    var target = [CChar](repeating: 0, count: Int(PATH_MAX))
    let length = readlink(path.systemName, &target, target.count)
    guard length > 0 else { return nil }
    return String(systemBytes: target[..<length].map(UInt8.init(truncatingIfNeeded:)))
  }
}

extension String {
  /// Split as the system does it, by bytes: an accent after a slash would join it as a character.
  var pathParts: [String] {
    utf8.split(separator: UInt8(ascii: "/")).map { String(decoding: $0, as: UTF8.self) }
  }
}
