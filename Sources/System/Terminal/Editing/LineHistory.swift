import Libc
import Platform

/// The lines entered so far, saved one by one to a file that only its owner can read.
///
/// History is a convenience, so a file that cannot be read or written is no error.
struct LineHistory {
  static let capacity: Int = 500

  /// Oldest first.
  private(set) var lines: [String] = []

  private let path: String?

  /// The file may grow to twice the capacity, so that most lines cost only an append.
  private var linesInFile: Int = 0

  init(path: String?) {
    self.path = path
    guard let path else { return }
    let saved = Self.load(path)
    linesInFile = saved.count
    lines = saved.suffix(Self.capacity)
  }

  /// Blank lines and immediate repeats are left out.
  mutating func record(_ line: String) {
    guard !line.allSatisfy(\.isWhitespace), line != lines.last else { return }
    lines.append(line)
    lines.removeFirst(max(0, lines.count - Self.capacity))

    guard let path else { return }
    let folder = path[..<(path.lastIndex(of: "/") ?? path.startIndex)]
    try? DiskFiles().makePrivateFolder(String(folder))
    guard Self.append(line, to: path) else { return }
    linesInFile += 1
    guard linesInFile > 2 * Self.capacity else { return }
    try? DiskFiles().write(path, replacing: true) {
      for line in lines { try $0.write(line + "\n") }
    }
    linesInFile = lines.count
  }

  private static func load(_ path: String) -> [String] {
    // It leaves room for several programs that add the longest lines at once.
    let limit = 4 * capacity * LineEditor.lengthLimit
    return ((try? DiskFiles().read(path, atMost: limit)) ?? []).split(separator: ASCII.newline)
      .filter { $0.count <= LineEditor.lengthLimit }
      .compactMap { String(validating: $0, as: UTF8.self) }
  }

  private static func append(_ line: String, to path: String) -> Bool {
    let number = open(
      path.systemName, O_WRONLY | O_CREAT | O_APPEND | O_NONBLOCK | O_CLOEXEC, 0o600)
    guard number >= 0 else { return false }
    defer { close(number) }
    return Descriptor(number: number).writeAll(line.utf8 + [ASCII.newline]) == nil
  }
}
