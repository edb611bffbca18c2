import Platform
import Synchronization

/// A file system in memory, which notes every path that is read.
final class MemoryFiles: Files {
  private let stored: Mutex<[String: [UInt8]]>
  private let pathsRead = Mutex<[String]>([])

  init(_ texts: [String: String] = [:]) {
    stored = Mutex(texts.mapValues { Array($0.utf8) })
  }

  var texts: [String: String] {
    stored.withLock { $0.mapValues { String(decoding: $0, as: UTF8.self) } }
  }

  var reads: [String] { pathsRead.withLock { $0 } }

  func read(_ path: String, atMost limit: Int) throws -> [UInt8] {
    pathsRead.withLock { $0.append(path) }
    guard let bytes = stored.withLock({ $0[path] }) else { throw FileProblem.missing(path) }
    guard bytes.count <= limit else { throw FileProblem.tooLarge(path, limit: limit) }
    return bytes
  }

  func write(_ path: String, replacing: Bool, _ body: (any FileWriter) throws -> Void) throws {
    guard replacing || texts[path] == nil else { throw FileProblem.exists(path) }
    let writer = Writer()
    try body(writer)
    stored.withLock { $0[path] = writer.bytes }
  }

  func isBelowCurrentFolder(_ path: String) -> Bool { true }

  func makePrivateFolder(_ path: String) {}

  private final class Writer: FileWriter {
    var bytes: [UInt8] = []

    func write(_ more: [UInt8]) { bytes += more }

    func publish() {}
  }
}
