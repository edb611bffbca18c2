import Commands
import Dispatch
import Epidemic
import Exports
import Platform
import Scenarios
import Simulation
import Terminal

/// `contagion run`: a scenario with no clock and no screen.
struct ScenarioRun: Sendable {
  private let context: Context
  private let script: Script

  init(_ context: Context) throws {
    self.context = context
    script = try context.readScript()
  }

  @MainActor
  func start() {
    let output = StandardOutput(ascii: context.options.isASCII)
    BatchWork.start(explainedBy: context.budget) { monitor in
      try play(monitor: monitor) { reply in DispatchQueue.main.sync { output.show(reply) } }
    }
  }

  private func play(monitor: WorkMonitor, show: @escaping (Reply) -> Void) throws {
    let run = Run(
      script.journal(seed: script.seed ?? Context.randomSeed()),
      lanes: Lanes(count: context.threads), memoryLimit: context.budget.forGrids)
    for warning in script.warnings { show(Reply(.warning, warning)) }
    let interpreter = Interpreter(run)
    interpreter.files = context.shelf.files
    var player = ScriptPlayer(on: interpreter, budget: context.budget, monitor: monitor) {
      if $0.kind != .result { show($0) }
    }
    try player.play(script) { command, player in
      do {
        let outcome = try perform(command, for: player, monitor: monitor)
        _ = try outcome?.export?.write(
          using: context.shelf.files, threads: context.threads, monitor: monitor,
          warn: { show(Reply(.warning, $0)) })
        player.period = outcome?.period ?? player.period
        for reply in outcome?.replies ?? [] where [.answer, .echo, .warning].contains(reply.kind) {
          show(reply)
        }
      } catch {
        throw FileProblem.explain(error, forcedBy: "--force")
      }
    }
    if let conclusion: Conclusion = Conclusion(of: run) {
      show(Reply(.narration, lines: conclusion.lines))
    }
    show(Reply(.answer, run.status.line(isPaused: true)))
  }

  /// Commands for a clock or a screen do nothing here.
  private func perform(
    _ command: Command, for player: ScriptPlayer, monitor: WorkMonitor
  ) throws -> Outcome? {
    let (run, archivist) = (player.interpreter.run, context.archivist)
    let period = player.period ?? .standard
    switch command {
    case .query(let query):
      return try player.interpreter.answer(query, isPaused: true, period: period, monitor: monitor)
    case .save(let destination):
      return try archivist.save(run, to: confined(destination), period: period)
    case .export(let destination): return try archivist.export(run, to: confined(destination))
    case .load(let request), .play(let request):
      return try archivist.open(
        archivist.script(for: request, monitor: monitor), in: run,
        watching: command == .play(request),
        fallbackSeed: run.journal.seed, monitor: monitor)
    default: return nil
    }
  }

  /// A scenario from someone else must be safe to run.
  private func confined(_ destination: Destination) throws(Refusal) -> Destination {
    guard context.shelf.files.isBelowCurrentFolder(destination.path) else {
      throw Refusal(
        "\(destination.path) is outside the current folder, and a scenario writes only below it. "
          + "Use a name such as out.csv.")
    }
    return destination
  }
}

extension StandardOutput {
  func show(_ reply: Reply) {
    guard let label = reply.kind.label else { return reply.lines.forEach(print) }
    printError(label + reply.lines.joined(separator: " "))
  }
}
