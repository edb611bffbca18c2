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
    guard let name = try? ResolvedPath.expand(path).systemName else { return false }
    var facts = stat()
    return stat(name, &facts) == 0 && facts.st_mode & S_IFMT == S_IFREG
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
    guard let one = try? ResolvedPath.expand(one), let other = try? ResolvedPath.expand(other)
    else {
      return false
    }
    var (first, second) = (stat(), stat())
    if stat(one.systemName, &first) == 0, stat(other.systemName, &second) == 0 {
      return first.st_dev == second.st_dev && first.st_ino == second.st_ino
    }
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
}

extension stat {
  func requireOrdinaryFile(named path: String) throws(FileProblem) {
    if st_mode & S_IFMT == S_IFDIR { throw .isFolder(path) }
    if st_mode & S_IFMT != S_IFREG { throw .notOrdinary(path) }
  }
}
