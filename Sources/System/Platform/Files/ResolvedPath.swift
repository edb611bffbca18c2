import Libc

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
