import Dispatch
import Platform

/// Files that live in a dictionary.
///
/// Invariant: `contents` is touched only on `queue`.
package final class MemoryFiles: Files, @unchecked Sendable {
  private final class Writer: FileWriter {
    var bytes: [UInt8] = []

    func write(_ more: [UInt8]) { bytes += more }
    func publish() {}
  }

  /// Reading or writing a path that starts with this waits for `letThrough()`.
  package static let slowPrefix = "slow"

  private let queue = DispatchQueue(label: "files")
  private let gate = DispatchSemaphore(value: 0)
  private var contents: [String: [UInt8]] = [:]

  package init() {}

  package subscript(path: String) -> String? {
    get { queue.sync { contents[path] }.map { String(decoding: $0, as: UTF8.self) } }
    set { queue.sync { contents[path] = newValue.map { Array($0.utf8) } } }
  }

  package func letThrough() { gate.signal() }

  package func read(_ path: String, atMost limit: Int) throws -> [UInt8] {
    if path.hasPrefix(Self.slowPrefix) { gate.wait() }
    guard let text = self[path] else { throw FileProblem.missing(path) }
    return Array(text.utf8)
  }

  package func write(_ path: String, replacing: Bool, _ body: (any FileWriter) throws -> Void)
    throws
  {
    if path.hasPrefix(Self.slowPrefix) { gate.wait() }
    guard replacing || self[path] == nil else { throw FileProblem.exists(path) }
    let writer = Writer()
    try body(writer)
    queue.sync { contents[path] = writer.bytes }
  }

  package func isBelowCurrentFolder(_ path: String) -> Bool { !path.hasPrefix("/") }

  package func makePrivateFolder(_ path: String) {}
}
