import Commands
import Exports
import Platform
import Scripting

/// The files that a command is to write. They are opened first, so that a bad name is refused
/// before any work is done.
package struct OutputFiles {
  private let files: any Files
  private let isForced: Bool

  private let emit: ((String) -> Void)?

  /// With `emit`, the path `-` is standard output.
  package init(in files: any Files, isForced: Bool, emit: ((String) -> Void)? = nil) {
    (self.files, self.isForced, self.emit) = (files, isForced, emit)
  }

  /// Whether standard output is to hold a document, and so nothing else.
  package static func takeStandardOutput(_ flags: Options) -> Bool {
    flags.isJSON || written(by: flags).contains { $0.path == StandardOutputFile.path }
  }

  /// For a reply.
  package static func name(of path: String) -> String {
    path == StandardOutputFile.path ? "standard output" : path
  }

  private static func written(by flags: Options) -> [(role: String, path: String?)] {
    [("--out", flags.sweep.out), ("--plot", flags.sweep.plot), ("--save", flags.fit.save)]
      + flags.sweep.curves.map { ("--curves", $0) }
  }

  package static func checkIsChart(_ path: String?) throws(Refusal) {
    guard let path, ChartFormat(of: path) == nil else { return }
    throw Refusal("--plot writes a chart. End the name with .svg, .pdf or .png.")
  }

  /// Refuses to write one of a command's files over another.
  package static func checkFilesDiffer(_ flags: Options, in files: any Files) throws(Refusal) {
    let written: [(role: String, path: String?)] = written(by: flags)
    let piped: [String] =
      (flags.isJSON ? ["--json"] : [])
      + written.filter { $0.path == StandardOutputFile.path }.map { $0.role + " -" }
    guard piped.count < 2 else {
      throw Refusal(
        "\(piped[0]) and \(piped[1]) both take standard output. Name a file instead of -.")
    }
    let rule = FileRule(for: .user, flags: flags, in: files)
    for (index, later) in written.enumerated() {
      guard let path = later.path, path != StandardOutputFile.path else { continue }
      do { try rule.checkIsNoInput(path) } catch { throw Refusal("\(later.role): \(error)") }
      for earlier in written[..<index]
      where earlier.path.map({ files.isSameFile($0, path) }) == true {
        throw Refusal("\(earlier.role) and \(later.role) name the same file. Give each its own.")
      }
    }
  }

  /// Hands `body` a writer for each path. None that it has not published is kept if it throws.
  package func write(
    _ paths: [String?], opened: [String: any FileWriter] = [:],
    _ body: ([String: any FileWriter]) throws -> Void
  ) throws {
    let paths: [String] = paths.compactMap { $0 }
    guard let path: String = paths.first else { return try body(opened) }
    func writeRest(with file: any FileWriter) throws {
      try write(Array(paths.dropFirst()), opened: opened.merging([path: file]) { $1 }, body)
    }
    if path == StandardOutputFile.path, let emit {
      let file: StandardOutputFile = StandardOutputFile(emit: emit)
      try writeRest(with: file)
      return file.publish()
    }
    do {
      try files.write(path, replacing: isForced, writeRest)
    } catch {
      throw FileProblem.explain(error, forcedBy: "--force")
    }
  }
}
