import Foundation

/// A folder that lasts for one test.
package final class ScratchFolder: Sendable {
  package let path: String

  package init(in parent: String = NSTemporaryDirectory()) throws {
    path = parent + "/scratch-" + UUID().uuidString
    try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
  }

  deinit { try? FileManager.default.removeItem(atPath: path) }

  package subscript(name: String) -> String { path + "/" + name }

  package var names: [String] {
    ((try? FileManager.default.contentsOfDirectory(atPath: path)) ?? []).sorted()
  }

  package func text(_ name: String) throws -> String {
    try String(contentsOfFile: self[name], encoding: .utf8)
  }

  package func put(_ text: String, in name: String) throws {
    try text.write(toFile: self[name], atomically: false, encoding: .utf8)
  }
}
