import Coordinators
import Libc
import Scenarios
import Simulation
import Terminal

/// The interactive program: the Coordinator, joined to the real terminal, clock, files and signals.
@MainActor
final class InteractiveApp {
  private var job: JobControl?
  /// That of a piped script.
  private var scriptOutput: StandardOutput?
  private let autosaves: AutosaveStore
  private var coordinator: AppCoordinator?

  init(_ context: ResolvedOptions) throws {
    let flags = context.options
    let script = try flags.scenarioNames.first.map {
      try context.scenarios.scenario(named: $0).script(values: flags.scenario.values, flags: flags)
    }
    let hasScreen =
      Descriptor.standardInput.isTerminal && Descriptor.standardOutput.isTerminal
      && !context.isPlain
    let services = SimulationServices(
      time: SystemTimekeeper(), fileCommands: context.fileCommands, threads: context.threads,
      makeSeed: ResolvedOptions.randomSeed)
    autosaves = services.autosaves
    coordinator = AppCoordinator(
      views: hasScreen ? openFullScreen(context) : openPlain(context), options: flags,
      services: services
    ) { [self] in quit() }
    coordinator?.start(playing: script)
  }

  private func openFullScreen(_ context: ResolvedOptions) -> ViewMaker {
    let console = Console(profile: context.profile, usesMouse: context.options.usesMouse)
    let editor = LineEditor(historyPath: context.stateFolder.map { $0 + "/history" })
    job = JobControl(console) { [self] in terminate(after: $0) }
    return .fullScreen(display: console, editor: editor, animates: context.options.animates)
  }

  private func openPlain(_ context: ResolvedOptions) -> ViewMaker {
    Signals.watchInsistently(SIGINT) { [self] in
      if coordinator?.interrupt() != true { terminate(after: SIGINT) }
    }
    for number in [SIGTERM, SIGHUP] {
      Signals.watchInsistently(number) { [self] in terminate(after: number) }
    }
    // The run is kept even if no one reads the output any more.
    let output = StandardOutput(ascii: context.options.isASCII) { [self] status in
      coordinator?.terminate { [self] in exit(Exit(status: status)) }
    }
    scriptOutput = Descriptor.standardInput.isTerminal ? nil : output
    return .plain(
      input: StandardInput(), output: output, showsPrompts: Descriptor.standardInput.isTerminal)
  }

  private func quit() {
    guard job?.console.wasLastInterrupted != true else { return exit(.signalled(SIGINT)) }
    exit(scriptOutput?.hasPrintedError == true ? .failed : .done)
  }

  private func terminate(after signal: Int32) {
    coordinator?.terminate { [self] in exit(.signalled(signal)) }
  }

  private func exit(_ way: Exit) {
    job?.stop()
    if let warning = autosaves.takeWarning() { StandardOutput().printError("warning: " + warning) }
    way.now()
  }
}

/// Real time.
@MainActor
final class SystemTimekeeper: Timekeeper {
  private let start: SuspendingClock.Instant = .now

  var now: Duration { .now - start }

  func makeAlarm() -> any Alarm { MainTimer() }
}

extension MainTimer: Alarm {}
