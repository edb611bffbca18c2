import Commands
import Dispatch
import Epidemic
import Terminal

/// `contagion run`: plays each scenario in turn, and says how it ended.
struct ScenarioBatch: Sendable {
  private let context: ResolvedOptions
  private let output: StandardOutput

  private var names: [String] { context.options.scenarioNames }

  @MainActor
  static func start(_ context: ResolvedOptions) {
    let batch: ScenarioBatch = ScenarioBatch(
      context: context, output: StandardOutput(ascii: context.options.isASCII))
    BatchWork.start(explainedBy: context.budget, batch.run)
  }

  private func run(monitor: WorkMonitor) throws {
    var results: [RunResult] = []
    for name in names where !monitor.isCancelled {
      let result: RunResult = play(name, monitor: monitor)
      results.append(result)
      guard !monitor.isCancelled || result.error == nil else { break }
      if let error: String = result.error { show(Reply(.error, error)) }
      if !context.options.isJSON, result.error == nil || names.count > 1 {
        show(Reply(.answer, result.line))
      }
    }
    if context.options.isJSON { show(Reply(.answer, JSON.array(results.map(\.json)).text)) }
    let failures: Int = results.count { $0.error != nil }
    guard failures > 0 else { return }
    guard names.count > 1 else { throw BatchWork.Reported() }
    throw Refusal("\(failures.grouped) of \(names.count.counting("file")) failed.")
  }

  private func play(_ name: String, monitor: WorkMonitor) -> RunResult {
    var result: RunResult = RunResult(file: name)
    func naming(_ text: String) -> String {
      names.count == 1 || text.hasPrefix(name + ":") ? text : "\(name): \(text)"
    }
    do {
      let status: Status = try ScenarioRun(name, context).play(monitor: monitor) { reply in
        if reply.kind.label != nil {
          let text: String = reply.lines.joined(separator: " ")
          show(Reply(reply.kind, naming(text)))
          if context.options.isJSON { result.warnings.append(text) }
        } else if context.options.isJSON {
          result.output += reply.lines
        } else if names.count == 1 {
          // Among many, what one file prints could pass for another's line.
          show(reply)
        }
      }
      result.status = status
    } catch {
      result.error = naming(context.budget.explain(error))
    }
    return result
  }

  private func show(_ reply: Reply) {
    DispatchQueue.main.sync {
      guard let label: String = reply.kind.label else { return reply.lines.forEach(output.print) }
      output.printError(label + reply.lines.joined(separator: " "))
    }
  }
}
