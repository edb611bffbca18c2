import CTerminal
import Libc

/// The real terminal in full-screen mode: it draws one scene, and gives that scene the input.
/// `JobControl` says when it takes the terminal over, and when it hands it back as it was.
@MainActor
package final class Console: Display {
  package private(set) var size: Size = TerminalDevice.size
  package private(set) var profile: TerminalProfile

  /// Whether the last thing that the user did was Ctrl-C.
  package private(set) var wasLastInterrupted: Bool = false

  let reader: InputReader = InputReader()
  private let renderer: Renderer = Renderer()
  private var pixels: PixelMetrics = PixelMetrics()
  private var scene: (any Scene)?
  private var enteredAt: ContinuousClock.Instant?

  package init(profile: TerminalProfile, usesMouse: Bool) {
    self.profile = profile
    self.profile.hasMouse = usesMouse
    renderer.makeFrame = { [weak self] in self?.makeFrame() }
    reader.onEvents = { [weak self] in self?.dispatch($0) }
    if profile.pixelUse == .always { beginImages() }
  }

  package func show(_ scene: any Scene) {
    self.scene = scene
    scene.resized(to: size)
    setNeedsDisplay()
  }

  package func setNeedsDisplay() {
    renderer.setNeedsDisplay()
  }

  package func requestFrame(_ work: @escaping @MainActor () -> Void) {
    renderer.requestFrame(work)
  }

  private func makeFrame() -> (Canvas, TerminalProfile)? {
    guard let scene else { return nil }
    var canvas = Canvas(size: size)
    scene.draw(on: &canvas)
    return (canvas, profile)
  }

  var isEntered: Bool { enteredAt != nil }

  /// Entering again sets everything afresh, in case a shell has had the terminal meanwhile.
  func enter() {
    enteredAt = .now
    TerminalDevice.makeRaw(resettingWith: farewell)
    reader.start()
    // The first frame clears the screen, and so whatever a terminal printed of the questions.
    let probe = profile.pixelUse == .ifOffered && !usesImages ? Escape.Images.probe : ""
    renderer.activate(
      sending: Escape.enterFullScreen(usesMouse: profile.hasMouse) + Escape.askBackground + probe)
    if usesImages { beginImages() }
    measure()
  }

  func leave() {
    guard let enteredAt = enteredAt.take() else { return }
    reader.stop()
    renderer.deactivate(sending: farewell)

    // Answers left unread would be typed into the shell. A terminal that has never answered may
    // only not have had the time.
    let deadline =
      renderer.link.terminalAnswers ? .now + .seconds(1) : enteredAt + .milliseconds(250)
    while !renderer.link.unanswered.isEmpty, let events = reader.waitForEvents(until: deadline) {
      for event in events where event == .reply(.ready) { renderer.terminalAnswered() }
    }
    TerminalDevice.restore()
  }

  private var farewell: String {
    let imagesEnd = Escape.Images.deleteAll + (profile.hasMouse ? Escape.mouseInCells : "")
    return (usesImages ? imagesEnd : "") + Escape.leaveFullScreen(usesMouse: profile.hasMouse)
  }

  /// Does what Ctrl-Z does to a job, but only once the terminal is fit for the shell.
  private func suspendJob() {
    guard !Signals.inheritedAsIgnored.contains(SIGTSTP) else { return }
    leave()
    kill(0, SIGTSTP)
  }

  private var usesImages: Bool { profile.cellPixels != nil }

  /// Where people are smaller than cells, the mouse must tell pixels too.
  private func beginImages() {
    updateCellSize()
    guard isEntered else { return }
    TerminalDevice.makeRaw(resettingWith: farewell)
    renderer.ask(pixels.begin(usesMouse: profile.hasMouse))
  }

  /// An image is stretched over its cells, so a guess at their size costs only sharpness.
  private func updateCellSize() {
    profile.cellPixels = pixels.cell ?? TerminalDevice.cellPixels ?? Size(width: 10, height: 20)
    setNeedsDisplay()
  }

  func measure() {
    if usesImages { updateCellSize() }
    // A resize may have come from a change of font.
    if usesImages, isEntered { renderer.ask(Escape.askCellSize) }
    let measured = TerminalDevice.size
    if measured != size {
      size = measured
      scene?.resized(to: size)
    }
    renderer.repaint()
  }

  func dispatch(_ events: [InputEvent]) {
    for event in events {
      if case .reply(let reply) = event {
        receive(reply)
      } else if isEntered {
        deliver(event)
      }
    }
  }

  private func deliver(_ event: InputEvent) {
    let mouse: MouseEvent? = if case .mouse(let mouse) = event { mouse } else { nil }
    if mouse?.action != .hover { wasLastInterrupted = event == .interrupt }
    switch event {
    case .mouse(let mouse): scene?.handle(.mouse(pixels.locate(mouse, in: size)))
    case .key(let key) where key.name == .control("z"): suspendJob()
    case .key(let key) where key.name == .control("l"): measure()
    default: scene?.handle(event)
    }
    // A drag or a wheel can change the whole screen many times a second, so it waits for the link.
    renderer.setNeedsDisplay(echoingInput: mouse == nil)
  }

  private func receive(_ reply: TerminalReply) {
    switch reply {
    case .ready:
      renderer.terminalAnswered()
    case .background(let colour):
      profile.isLightBackground = colour.isLight
      setNeedsDisplay()
    case .drawsImages:
      if profile.pixelUse == .ifOffered { beginImages() }
    case .cellSize, .mouseUnit:
      guard usesImages else { break }
      if isEntered, let next = pixels.take(reply) { renderer.ask(next) }
      updateCellSize()
    case .other:
      break
    }
  }
}

/// Keeps a console in step with signals, for the rest of the process's life: it holds the terminal
/// only while the process is running in the foreground.
@MainActor
package final class JobControl {
  package let console: Console

  private let onTermination: @MainActor (Int32) -> Void
  private let wakeTimer: MainTimer = MainTimer()
  private var isRunning: Bool = true
  private var isTerminating: Bool = false
  /// Whether the next SIGTSTP will be the one with which the process stopped itself.
  private var expectsOwnStop: Bool = false

  /// Takes over the terminal, and the signals that concern it.
  ///
  /// - Parameter onTermination: Given SIGTERM, SIGHUP or SIGQUIT; a terminal that has vanished counts
  ///   as SIGHUP. The owner saves its work, calls `stop()` and exits with 128 plus the number.
  package init(_ console: Console, onTermination: @escaping @MainActor (Int32) -> Void) {
    self.console = console
    self.onTermination = onTermination
    console.reader.onEnd = { [self] in terminate(SIGHUP) }
    for number in [SIGTERM, SIGHUP, SIGQUIT] {
      Signals.watch(number) { [self] in terminate(number) }
    }
    Signals.watch(SIGWINCH, console.measure)
    Signals.watch(SIGTSTP, receiveStop)
    Signals.watch(SIGCONT, resume)
    Signals.watch(SIGINT) {
      console.reader.readAvailable()
      console.dispatch([.interrupt])
    }
    if TerminalDevice.isInForeground { resume() } else { suspend() }
  }

  /// Restores the terminal. Calling it again does nothing.
  package func stop() {
    isRunning = false
    console.leave()
  }

  /// A closing window sends both SIGHUP and the end of input, but the owner hears once.
  private func terminate(_ number: Int32) {
    guard !isTerminating else { return }
    isTerminating = true
    onTermination(number)
  }

  private func receiveStop() {
    if expectsOwnStop { expectsOwnStop = false } else { suspend() }
  }

  private func suspend() {
    console.leave()
    expectsOwnStop = terminal_stop_process()

    // Without a shell above it the process is never stopped, and so gets no SIGCONT. After `bg`
    // it must stop again, but not at once: `kill` continues a job so that it can see SIGTERM.
    wakeTimer.set(after: .milliseconds(100)) { [self] in
      guard isRunning, !isTerminating, !console.isEntered else { return }
      if TerminalDevice.isInForeground { resume() } else { suspend() }
    }
  }

  private func resume() {
    if isRunning, TerminalDevice.isInForeground { console.enter() }
  }
}
