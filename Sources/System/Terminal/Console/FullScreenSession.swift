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
    renderer.send(pixels.begin(usesMouse: usesMouse))
  }

  /// A resize may have come from a change of font.
  func measureCell() {
    if usesImages, isEntered { renderer.send(Escape.askCellSize) }
  }

  func takeReplyOnPixels(_ reply: TerminalReply) {
    if isEntered, let next = pixels.take(reply) { renderer.send(next) }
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
