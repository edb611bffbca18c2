import Libc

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
