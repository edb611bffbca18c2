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
