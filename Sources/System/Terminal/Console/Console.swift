/// The real terminal in full-screen mode: it draws one scene, and gives that scene the input.
@MainActor
package final class Console: Display {
  package private(set) var size: Size
  package private(set) var profile: TerminalProfile

  /// Called with SIGTERM, SIGHUP or SIGQUIT; a terminal that has vanished counts as SIGHUP.
  ///
  /// The owner saves its work, calls `stop()` and exits with 128 plus the number.
  package var onTermination: @MainActor (Int32) -> Void {
    get { jobControl.onTermination }
    set { jobControl.onTermination = newValue }
  }

  /// Whether the last thing that the user did was Ctrl-C.
  package private(set) var wasLastInterrupted: Bool = false

  private let session: FullScreenSession
  private let jobControl: JobControl
  private var scene: (any Scene)?

  package init(
    profile: TerminalProfile, usesMouse: Bool,
    input: Descriptor = .standardInput, output: Descriptor = .standardOutput
  ) {
    self.profile = profile
    self.profile.hasMouse = usesMouse
    session = FullScreenSession(
      input: input, output: output, usesMouse: usesMouse,
      asksAboutImages: profile.pixelUse == .ifOffered)
    jobControl = JobControl(session: session)
    size = session.device.size

    session.renderer.makeFrame = { [weak self] in self?.makeFrame() }
    session.reader.onEvents = { [weak self] in self?.dispatch($0) }
    jobControl.onInterrupt = { [weak self] in self?.dispatch([.key(Key(.control("c")))]) }
    jobControl.onResize = { [weak self] in self?.measure() }
    if profile.pixelUse == .always { beginImages() }
  }

  /// Takes over the terminal, and the signals that concern it.
  package func start() {
    jobControl.start()
  }

  /// Restores the terminal. Calling it again does nothing.
  package func stop() {
    jobControl.stop()
  }

  package func show(_ scene: any Scene) {
    self.scene = scene
    scene.resized(to: size)
    setNeedsDisplay()
  }

  package func setNeedsDisplay() {
    session.renderer.setNeedsDisplay()
  }

  package func requestFrame(_ work: @escaping @MainActor () -> Void) {
    session.renderer.requestFrame(work)
  }

  private func makeFrame() -> (Canvas, TerminalProfile)? {
    guard let scene else { return nil }
    var canvas = Canvas(size: size)
    scene.draw(on: &canvas)
    return (canvas, profile)
  }

  private func beginImages() {
    session.beginImages()
    updateCellSize()
  }

  /// An image is stretched over its cells, so a guess at their size costs only sharpness.
  private func updateCellSize() {
    profile.cellPixels =
      session.pixels.cell ?? session.device.cellPixels ?? Size(width: 10, height: 20)
    setNeedsDisplay()
  }

  private func measure() {
    if profile.cellPixels != nil { updateCellSize() }
    session.measureCell()
    let measured: Size = session.device.size
    if measured != size {
      size = measured
      scene?.resized(to: size)
    }
    session.renderer.repaint()
  }

  private func dispatch(_ events: [InputEvent]) {
    for event in events {
      if case .reply(let reply) = event {
        receive(reply)
      } else if session.isEntered {
        deliver(event)
      }
    }
  }

  private func deliver(_ event: InputEvent) {
    let isMove: Bool = if case .mouse(let mouse) = event { mouse.action == .hover } else { false }
    if !isMove { wasLastInterrupted = event == .key(Key(.control("c"))) }
    switch event {
    case .key(let key) where key.name == .control("c"): scene?.interrupt()
    case .mouse(let mouse): scene?.handle(.mouse(session.pixels.locate(mouse, in: size)))
    case .key(let key) where key.name == .control("z"): jobControl.suspendJob()
    case .key(let key) where key.name == .control("l"): measure()
    default: scene?.handle(event)
    }
    // A drag or a wheel can change the whole screen many times a second, so it waits for the link.
    let isMouse: Bool = if case .mouse = event { true } else { false }
    session.renderer.setNeedsDisplay(echoingInput: !isMouse)
  }

  private func receive(_ reply: TerminalReply) {
    switch reply {
    case .ready:
      session.renderer.terminalAnswered()
    case .background(let colour):
      profile.isLightBackground = colour.isLight
      setNeedsDisplay()
    case .drawsImages:
      if profile.pixelUse == .ifOffered { beginImages() }
    case .cellSize, .mouseUnit:
      guard profile.cellPixels != nil else { break }
      session.takeReplyOnPixels(reply)
      updateCellSize()
    case .other:
      break
    }
  }
}

/// Takes the terminal over, and hands it back as it was.
@MainActor
final class FullScreenSession {
  let reader: InputReader
  let renderer: Renderer
  private(set) var device: TerminalDevice

  private let usesMouse: Bool
  private var enteredAt: ContinuousClock.Instant?
  private var asksAboutImages: Bool
  private var usesImages: Bool = false
  private(set) var pixels: PixelMetrics = PixelMetrics()

  init(input: Descriptor, output: Descriptor, usesMouse: Bool, asksAboutImages: Bool) {
    self.asksAboutImages = asksAboutImages
    reader = InputReader(descriptor: input)
    renderer = Renderer(descriptor: output)
    device = TerminalDevice(input: input, output: output)
    self.usesMouse = usesMouse
  }

  var isEntered: Bool { enteredAt != nil }

  /// Entering again sets everything afresh, in case a shell has had the terminal meanwhile.
  func enter() {
    enteredAt = .now
    device.makeRaw(resettingWith: farewell)
    reader.start()
    // The first frame clears the screen, and so whatever a terminal printed of the questions.
    renderer.activate(
      sending: Escape.enterFullScreen(usesMouse: usesMouse) + Escape.askBackground
        + (asksAboutImages ? Escape.Images.probe : ""))
    if usesImages { beginImages() }
  }

  /// Where people are smaller than cells, the mouse must tell pixels too.
  func beginImages() {
    usesImages = true
    asksAboutImages = false
    guard isEntered else { return }
    device.makeRaw(resettingWith: farewell)
    renderer.ask(pixels.begin(usesMouse: usesMouse))
  }

  /// A resize may have come from a change of font.
  func measureCell() {
    if usesImages, isEntered { renderer.ask(Escape.askCellSize) }
  }

  func takeReplyOnPixels(_ reply: TerminalReply) {
    if isEntered, let next = pixels.take(reply) { renderer.ask(next) }
  }

  private var farewell: String {
    let imagesEnd = Escape.Images.deleteAll + (usesMouse ? Escape.mouseInCells : "")
    return (usesImages ? imagesEnd : "") + Escape.leaveFullScreen(usesMouse: usesMouse)
  }

  func leave() {
    guard let enteredAt = enteredAt.take() else { return }
    reader.stop()
    renderer.deactivate(sending: farewell)

    // A terminal that has never answered may only not have had the time.
    collectAnswers(
      until: renderer.terminalAnswers ? .now + .seconds(1) : enteredAt + .milliseconds(250))
    device.restore()
  }

  /// Answers left unread would be typed into the shell.
  private func collectAnswers(until deadline: ContinuousClock.Instant) {
    while renderer.awaitsAnswer, let events = reader.waitForEvents(until: deadline) {
      for event in events where event == .reply(.ready) { renderer.terminalAnswered() }
    }
  }
}
