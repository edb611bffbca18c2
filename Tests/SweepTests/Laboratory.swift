import Commands
import Epidemic
import Foundation
import Platform
import Scenarios
import Sweep
import Synchronization

/// A folder with one scenario in it, in which a test runs sweeps.
final class Laboratory: Sendable {
  static let scenario = """
    group-size 400
    seed 42
    set infection-factor ${factor=3}
    vaccinate random ${share=10%}
    infect ${place=center}
    finish
    """

  let folder = NSTemporaryDirectory() + "/sweep-" + UUID().uuidString
  private let printed = Mutex<[String]>([])

  init(_ scenario: String = scenario) throws {
    try DiskFiles().makePrivateFolder(folder)
    try put(scenario, in: "s.txt")
  }

  deinit { try? FileManager.default.removeItem(atPath: folder) }

  var lines: [String] { printed.withLock { $0 } }
  var names: [String] {
    ((try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []).sorted()
  }

  func put(_ text: String, in name: String) throws {
    try text.write(toFile: folder + "/" + name, atomically: false, encoding: .utf8)
  }

  func text(_ name: String) throws -> String {
    try String(contentsOfFile: folder + "/" + name, encoding: .utf8)
  }

  func rows(_ name: String = "r.csv") throws -> [[String]] {
    try text(name).split(separator: "\n").map { $0.components(separatedBy: ",") }
  }

  /// Runs `contagion sweep s.txt` with these flags, whose file names are taken to be in the folder.
  func sweep(
    _ flags: String, monitor: WorkMonitor = WorkMonitor(),
    showProgress: @escaping @Sendable (String) -> Void = { _ in }
  ) throws {
    let words = ("sweep s.txt " + flags).split(separator: " ").map { word in
      [".txt", ".csv", ".svg"].contains(where: word.hasSuffix) ? folder + "/" + word : String(word)
    }
    let options = try Invocation(arguments: words).options
    printed.withLock { $0 = [] }
    let output = SweepOutput(
      print: { line in self.printed.withLock { $0.append(line) } }, showProgress: showProgress)
    try Sweep(
      SweepRequest(options), shelf: Shelf(files: DiskFiles(), stateFolder: nil), fallbackSeed: 5,
      threads: options.threads ?? 2, budget: MemoryBudget(total: 1 << 30), output: output
    ).run(monitor: monitor)
  }
}
