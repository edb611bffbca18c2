import Commands
import Epidemic
import Exports
import Platform
import Scripting

/// The files that a sweep, a report or a fit is to write. They are opened first, so that a bad name
/// is refused before any work is done.
package final class OutputFiles {
  static let standardOutput: String = "-"

  private let bench: Workbench
  private var writers: [String: any FileWriter] = [:]
  private var replies: [String] = []

  private var flags: Options { bench.flags }

  package init(at bench: Workbench) { self.bench = bench }

  /// Whether standard output is to hold a document, and so nothing else.
  package static func takeStandardOutput(_ flags: Options) -> Bool {
    flags.isJSON || written(by: flags).contains { $0.path == standardOutput }
  }

  static func reply(on path: String, _ what: String) -> String {
    "Wrote \(path == standardOutput ? "standard output" : path): \(what)"
  }

  private static func written(by flags: Options) -> [(role: String, path: String?)] {
    [("--out", flags.sweep.out), ("--plot", flags.sweep.plot), ("--save", flags.fit.save)]
      + flags.sweep.curves.map { ("--curves", $0) }
  }

  /// Refuses a name of the wrong kind, and to write one of a command's files over another.
  package static func check(_ flags: Options, in files: any Files) throws(Refusal) {
    if let path = flags.sweep.plot, ChartFormat(of: path) == nil {
      throw Refusal("--plot writes a chart. End the name with .svg, .pdf or .png.")
    }
    let tables = flags.sweep.curves.filter { ChartFormat(of: $0) == nil }
    guard tables.allSatisfy({ $0 == standardOutput || $0.lowercased().hasSuffix(".csv") }) else {
      throw Refusal(
        "--curves writes a table or a chart. End the name with .csv, .svg, .pdf or .png.")
    }
    let written = written(by: flags)
    let piped =
      (flags.isJSON ? ["--json"] : [])
      + written.filter { $0.path == standardOutput }.map { $0.role + " -" }
    guard piped.count < 2 else {
      throw Refusal(
        "\(piped[0]) and \(piped[1]) both take standard output. Name a file instead of -.")
    }
    let rule = FileRule(for: .user, flags: flags, in: files)
    for (index, later) in written.enumerated() {
      guard let path = later.path, path != Self.standardOutput else { continue }
      try Refusal.naming(later.role) { try rule.checkIsNoInput(path) }
      for earlier in written[..<index]
      where earlier.path.map({ files.isSameFile($0, path) }) == true {
        throw Refusal("\(earlier.role) and \(later.role) name the same file. Give each its own.")
      }
    }
  }

  /// `--plot` and `--curves`.
  package var figures: [String] { [flags.sweep.plot].compactMap { $0 } + flags.sweep.curves }

  /// Holds the figures and `--save` open while `body` writes them, and then says what each holds.
  package func open(_ body: (OutputFiles) throws -> Void) throws {
    for path in figures {
      try ChartFormat(of: path)?.checkIsAvailable(monitor: bench.runner.monitor)
    }
    func open(_ paths: ArraySlice<String?>) throws {
      guard let path = paths.first else { return try body(self) }
      try self.open(path) { file in
        if let path { writers[path] = file }
        try open(paths.dropFirst())
      }
    }
    try open(ArraySlice(figures + [flags.fit.save]))
    replies.forEach(bench.print)
  }

  /// Nothing that `body` has not published is kept if it throws.
  func open(_ path: String?, _ body: ((any FileWriter)?) throws -> Void) throws {
    guard let path else { return try body(nil) }
    guard path != Self.standardOutput else {
      let file = StandardOutputFile(emit: bench.emit)
      try body(file)
      return file.publish()
    }
    do { try bench.store.files.write(path, replacing: flags.isForced, body) } catch {
      throw FileProblem.explain(error, forcedBy: "--force")
    }
  }

  package func write(_ path: String, _ what: String, _ body: (any FileWriter) throws -> Void) throws
  {
    try writers[path].map(body)
    let shard = flags.sweep.shardName.map { ", in shard \($0) alone" } ?? ""
    replies.append(Self.reply(on: path, what) + shard + ".")
  }

  /// Writes the chart in each file whose name is a figure's, and the table in any other.
  package func draw(
    _ chart: @autoclosure () -> Chart, in paths: [String], _ what: String,
    table: (any FileWriter) throws -> Void = { _ in }
  ) throws {
    for path in paths {
      try write(path, what) { file in
        guard let format = ChartFormat(of: path) else { return try table(file) }
        try format.write(chart(), to: file, monitor: bench.runner.monitor)
      }
    }
  }

  /// `source` says which runs these are.
  func plot(_ summary: Summary, source: String, stepsInYear: Int = 365) throws {
    guard let path = flags.sweep.plot else { return }
    let chart = summary.chart(source: source).styled(flags.sweep.style, stepsInYear: stepsInYear)
    try draw(chart, in: [path], "the plot of \(summary.measure)")
  }
}

private final class StandardOutputFile: FileWriter {
  private let emit: (String) -> Void
  private var unpublished: [UInt8] = []

  init(emit: @escaping (String) -> Void) { self.emit = emit }

  func write(_ bytes: [UInt8]) { unpublished += bytes }

  func publish() {
    if !unpublished.isEmpty { emit(String(decoding: unpublished, as: UTF8.self)) }
    unpublished = []
  }
}
