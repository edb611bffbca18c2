import Libc

/// The file system, as the rest of the program sees it. Failures are thrown as `FileProblem`.
package protocol Files: Sendable {
  /// That of text which is not Unicode, if the user has named one.
  var encoding: String? { get }

  /// The whole of an ordinary file of at most `limit` bytes.
  func read(_ path: String, atMost limit: Int) throws -> [UInt8]

  /// Writes a file whole or not at all. A path that cannot be written is refused before `body`
  /// runs, and if `body` throws, what was at the path stays.
  func write(_ path: String, replacing: Bool, _ body: (any FileWriter) throws -> Void) throws

  /// Whether an ordinary file is there.
  func isFile(_ path: String) -> Bool

  /// The names that lead from a folder down to where a path really ends, links resolved. `nil` if
  /// that is not inside the folder.
  func route(to path: String, from folder: String) -> [String]?

  /// Whether two paths lead to one file, or would once it was written.
  func isSameFile(_ one: String, _ other: String) -> Bool

  /// What is in a folder, the least recently changed first.
  func names(in folder: String) -> [String]

  /// Renames a file, unless the new name is taken. Returns whether it did.
  @discardableResult
  func move(_ path: String, to newPath: String) -> Bool

  /// Does nothing if it cannot.
  func remove(_ path: String)

  /// Takes a lock that lasts as long as the object and the process do, or `nil` if it is taken.
  /// Where there are no locks it succeeds, and holds nothing.
  func claim(_ path: String) throws -> AnyObject?

  /// Whether it is certain that no one holds that lock.
  func isUnclaimed(_ path: String) -> Bool

  /// Makes a folder, and any missing above it, that only this user can enter.
  func makePrivateFolder(_ path: String) throws
}

/// A file that is being written.
package protocol FileWriter {
  func write(_ bytes: [UInt8]) throws

  /// Puts all that has been written at the file's path now, to stay whatever happens later.
  func publish() throws
}

extension Files {
  package var codePage: String { encoding ?? CodePage.ofUser }
}

extension FileWriter {
  package func write(_ text: String) throws { try write(Array(text.utf8)) }
}

/// Why a file could not be read or written. Each case holds the path as the user gave it.
package enum FileProblem: Error, Equatable, CustomStringConvertible {
  /// The caller knows how to ask for a replacement, and adds that to the text.
  case exists(String)
  case missing(String)
  case isFolder(String)
  case notOrdinary(String)
  case tooLarge(String, limit: Int)
  case invalidName(String)
  case unreadable(String, code: Int32)
  case unwritable(String, code: Int32)

  package var description: String {
    switch self {
    case .exists(let path): "\(path) already exists."
    case .missing(let path): "There is no file \(path). Check the name and the current folder."
    case .isFolder(let path): "\(path) is a folder. Name a file."
    case .notOrdinary(let path): "\(path) is a pipe, socket or device. Name an ordinary file."
    case .tooLarge(let path, let limit):
      "\(path) is over the limit of \(Self.size(limit)). Check that it is the right file."
    case .invalidName: "A file name cannot be empty or hold a NUL character. Give another name."
    case .unreadable(let path, let code): "Cannot read \(path): \(Self.advice(for: code))"
    case .unwritable(let path, let code): "Cannot write \(path): \(Self.advice(for: code))"
    }
  }

  private static func size(_ bytes: Int) -> String {
    let units: [(size: Int, name: String)] = [
      (1_000_000, "MB"), (1 << 20, "MiB"), (1_000, "kB"), (1 << 10, "KiB"),
    ]
    let unit = units.first { bytes.isMultiple(of: $0.size) } ?? (1, "bytes")
    return "\(bytes / unit.size) \(unit.name)"
  }

  private static func advice(for code: Int32) -> String {
    switch code {
    case ENOENT: "its folder does not exist. Make the folder, or choose another."
    case ENOTDIR: "part of its path is not a folder. Check the path."
    case EACCES, EPERM: "permission denied. Change the permissions, or choose another place."
    case EROFS: "the disk is read-only. Choose another place."
    case ENOSPC, EDQUOT: "the disk is full. Free some space, or choose another disk."
    case EFBIG: "it is larger than the system allows. Raise the limit, or choose another disk."
    case ENAMETOOLONG: "the name is too long. Use a shorter one."
    case ELOOP: "its symbolic links go round in a circle. Check the path."
    default: "\(String(cString: strerror(code))). Try again, or choose another place."
    }
  }
}
