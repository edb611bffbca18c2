import Commands
import Dispatch
import Epidemic
import Platform
import Terminal

/// `contagion run` with several files. Each is played by a process of its own, in turn, so nothing that
/// one does can cost another its line, and each has all of the memory.
struct ScenarioBatch: Sendable {
  /// With a number, it goes before the batch's own arguments to start the process for that file.
  private static let partFlag: String = "--part-of-batch="

  private let context: ResolvedOptions
  private let output: StandardOutput

  /// Which file this process is to play, if a batch has started it.
  static func part(in firstArgument: String?) -> Int? {
    guard let firstArgument, firstArgument.hasPrefix(partFlag) else { return nil }
    return Int(firstArgument.dropFirst(partFlag.count))
  }

  @MainActor
  static func start(_ context: ResolvedOptions) {
    let batch = ScenarioBatch(
      context: context, output: StandardOutput(ascii: context.options.isASCII))
    BatchWork.start(explainedBy: context.budget, batch.run)
  }

  private func run(monitor: WorkMonitor) throws {
    let names = context.options.scenarioNames
    let isJSON = context.options.isJSON
    var failures = 0
    if isJSON { DispatchQueue.main.sync { output.prompt("[") } }
    for (index, name) in names.enumerated() {
      guard let report = report(of: name, number: index, monitor: monitor) else { break }
      if report.isFailure { failures += 1 }
      DispatchQueue.main.sync {
        report.remarks.forEach(output.printError)
        isJSON ? output.prompt((index > 0 ? ", " : "") + report.json) : output.print(report.line)
      }
    }
    if isJSON { DispatchQueue.main.sync { output.print("]") } }
    guard failures > 0 else { return }
    throw Refusal("\(failures.grouped) of \(names.count.counting("file")) failed.")
  }

  /// `nil` if the batch has been stopped.
  private func report(of name: String, number: Int, monitor: WorkMonitor) -> Report? {
    do {
      try monitor.check()
      let process = try ChildProcess(
        Machine.program,
        arguments: [Self.partFlag + String(number)] + Machine.arguments.dropFirst(),
        checkCancellation: { try monitor.check() })
      let (lines, remarks, ending) = try process.lines()
      guard lines.count == 2 else {
        throw Refusal(
          "It ended with no result (\(ending ?? "for no known reason")), most likely for lack of "
            + "memory. Make it smaller, or run it alone to see more.")
      }
      return Report(line: lines[0], json: lines[1], remarks: remarks)
    } catch {
      guard !monitor.isCancelled else { return nil }
      let cause = "\(name): \(error)"
      let result = RunResult(file: name, error: cause)
      return Report(line: result.line, json: result.json.text, remarks: ["error: " + cause])
    }
  }

  /// A `RunResult`, as its process has printed it.
  private struct Report {
    let line: String
    let json: String
    /// For standard error.
    let remarks: [String]

    var isFailure: Bool { line.hasPrefix("state=" + RunResult.failed) }
  }
}
