import CPlatform
import Libc

/// A file that is written aside, and takes its name only when it is complete or published.
///
/// Where the system allows, it has no name at all until then, so even a kill leaves nothing behind.
final class AtomicFile: FileWriter {
  private static let bufferSize: Int = 1 << 16

  /// As the user gave it, for messages.
  private let path: String
  private let location: ResolvedPath
  private let isReplacing: Bool
  private let file: OpenFile
  private var temporaryPath: [CChar]?
  private var buffer: [UInt8] = []
  private var length: Int = 0
  private var publishedLength: Int?

  init(_ path: String, replacing: Bool, prefersUnnamed: Bool = true) throws {
    self.path = path
    isReplacing = replacing
    do {
      let systemPath = try ResolvedPath.expand(path)
      let oldMode = try Self.modeOfFile(
        toReplace: systemPath.systemName, named: path, isAllowed: replacing)
      location = try ResolvedPath(systemPath)
      let unnamed = prefersUnnamed ? platform_open_unnamed(location.folder.systemName, 0o666) : -1
      let name = unnamed < 0 ? Self.temporaryPath(beside: location) : nil
      file = try OpenFile(
        name.map { open($0, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666) } ?? unnamed)
      temporaryPath = name
      if let oldMode { fchmod(file.number, oldMode) }
    } catch let error as SystemError {
      throw Self.problem(error, path: path)
    }
  }

  deinit {
    if let temporaryPath { unlink(temporaryPath) }
    // Takes back whatever part of a later batch reached the disk.
    if let publishedLength { _ = ftruncate(file.number, off_t(publishedLength)) }
  }

  func write(_ bytes: [UInt8]) throws {
    buffer += bytes
    guard buffer.count >= Self.bufferSize, publishedLength == nil else { return }
    do { try flush() } catch { throw Self.problem(error, path: path) }
  }

  func publish() throws {
    do {
      try flush()
      if publishedLength == nil {
        try takeName()
        // A name is part of its folder. Some systems cannot flush one, and the file is whole regardless.
        if let folder = try? OpenFile(open(location.folder.systemName, O_RDONLY | O_CLOEXEC)) {
          withExtendedLifetime(folder) { _ = fsync(folder.number) }
        }
      }
      publishedLength = length
    } catch {
      throw Self.problem(error, path: path)
    }
  }

  func finish() throws {
    let wasPublished = publishedLength != nil
    try publish()
    guard wasPublished else { return }
    do { try synchronise() } catch { throw Self.problem(error, path: path) }
  }

  private func flush() throws(SystemError) {
    try file.write(buffer, at: length)
    length += buffer.count
    buffer.removeAll(keepingCapacity: true)
  }

  /// Some file systems report a full disk only now, and some cannot do this at all.
  private func synchronise() throws(SystemError) {
    if fsync(file.number) != 0, errno != EINVAL, errno != ENOTSUP { throw SystemError(code: errno) }
  }

  private func takeName() throws(SystemError) {
    try synchronise()
    if temporaryPath == nil {
      if platform_name_unnamed(file.number, location.path.systemName) == 0 { return }
      guard errno == EEXIST, isReplacing else { throw SystemError(code: errno) }
    }
    // Only a rename can replace a file in one move.
    let source = temporaryPath ?? Self.temporaryPath(beside: location)
    if temporaryPath == nil { try SystemError.check(platform_name_unnamed(file.number, source)) }
    temporaryPath = source
    let move = isReplacing ? rename : platform_rename_exclusively
    try SystemError.check(move(source, location.path.systemName))
    temporaryPath = nil
  }

  /// The permissions to carry over, or `nil` if nothing is there.
  private static func modeOfFile(
    toReplace systemPath: [CChar], named path: String, isAllowed: Bool
  ) throws -> mode_t? {
    var facts = stat()
    guard stat(systemPath, &facts) == 0 else {
      guard errno == ENOENT else { throw SystemError(code: errno) }
      return nil
    }
    try facts.requireOrdinaryFile(named: path)
    guard isAllowed else { throw FileProblem.exists(path) }
    try SystemError.check(access(systemPath, W_OK))
    return facts.st_mode & 0o777
  }

  private static func temporaryPath(beside location: ResolvedPath) -> [CChar] {
    (location.folder + "/.contagion-" + String(UInt64.random(in: 0 ... .max), radix: 36)).systemName
  }

  private static func problem(_ error: SystemError, path: String) -> FileProblem {
    switch error.code {
    case EEXIST: .exists(path)
    case EISDIR: .isFolder(path)
    default: .unwritable(path, code: error.code)
    }
  }
}
