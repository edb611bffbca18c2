import Foundation

/// A folder that lasts for one test.
final class ScratchFolder {
  let path: String

  init(in parent: String = NSTemporaryDirectory()) throws {
    path = parent + "/scratch-" + UUID().uuidString
    try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
  }

  deinit { try? FileManager.default.removeItem(atPath: path) }

  subscript(name: String) -> String { path + "/" + name }

  var names: [String] {
    ((try? FileManager.default.contentsOfDirectory(atPath: path)) ?? []).sorted()
  }

  func text(_ name: String) -> String? { try? String(contentsOfFile: self[name], encoding: .utf8) }

  func put(_ text: String, in name: String) throws {
    try text.write(toFile: self[name], atomically: false, encoding: .utf8)
  }
}
