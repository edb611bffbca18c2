import Commands
import Epidemic
import Exports
import Terminal
import Widgets

/// The simulation as a live picture, with a prompt beneath it.
@MainActor
package final class FullScreenSimulationView: SimulationView {
  package weak var delegate: (any SimulationViewDelegate)?

  private let editor: any LineEditing
  private var controls: SimulationControls = SimulationControls()
  /// What is on the screen; `nil` while the window is too small.
  private(set) var page: ScreenPage?
  private var messages: Messages = Messages()
  private var gestures: Gestures = Gestures()

  private let display: any Display
  private let animates: Bool
  private let now: @MainActor () -> ContinuousClock.Instant
  private let frames: FramePreparer = FramePreparer()
  private let diagrams: DiagramMemory = DiagramMemory()
  private let overlays: OverlaySolver = OverlaySolver()
  /// Where the pointer has come to rest, until a key is pressed.
  private var pointer: MouseEvent?
  private var isOnCase: Bool = false
  private var hasAppeared: Bool = false
  private var flashes: InfectionFlashes
  private var reportedSpace: Viewport.Space?

  package init(
    display: any Display, editor: any LineEditing, animates: Bool,
    now: @escaping @MainActor () -> ContinuousClock.Instant = { .now }
  ) {
    self.display = display
    self.editor = editor
    self.animates = animates
    self.now = now
    flashes = InfectionFlashes(at: now())
  }

  package func appear() {
    // The editor is shared, and what another screen left in it is not meant for this one.
    if !hasAppeared { editor.clear() }
    hasAppeared = true
    pointer = nil
    editor.usesHistory = true
    editor.completer = { [weak self] lineBeforeWord, word in
      let suggestions = self?.delegate?.suggestions(after: lineBeforeWord, word: word)
      return if case .words(let words) = suggestions ?? .words([]) { words } else { nil }
    }
    display.show(self)
  }

  package func requestFrame(_ work: @escaping @MainActor () -> Void) {
    frames.afterwards { [display] in display.requestFrame(work) }
  }

  package func show(_ frame: SimulationFrame) {
    let before = state
    frames.prepare(frame, profile: display.profile) { [self] in
      messages.summary = frame.summary
      messages.answer = frame.conclusion?.answer
      if frame.snapshot.picture(.image) != nil { delegate?.handle(.painted) }
      didChange(from: before)
    }
  }

  package func show(_ controls: SimulationControls) {
    let before = state
    if self.controls.state.isPaused, !controls.state.isPaused { messages.forgetQuestions() }
    self.controls = controls
    didChange(from: before)
  }

  private func didChange(from before: RunState?) {
    if state != before { messages.forgetClockReplies(unless: state) }
    messages.showsQuestions = state != .running
    display.setNeedsDisplay()
  }

  package func show(_ reply: Reply) {
    messages.add(reply)
    display.setNeedsDisplay()
  }

  package func clearPrompt() { editor.clear() }

  /// The prompt is always live, so there is nothing to do.
  package func didBecomeReady() {}

  private var frame: SimulationFrame? { frames.latest?.frame }
  private var state: RunState? { frame?.snapshot.status.state(isPaused: controls.state.isPaused) }

  private var theme: Theme { Theme(profile: display.profile) }

  /// Lays the screen out, and tells the presenter if that changes the room for the grid.
  private func makePage(size: Size) -> ScreenPage? {
    guard !SmallWindowNotice.isNeeded(for: size) else { return nil }
    var page = ScreenPage(
      frame: frame, controls: controls, messages: messages, suggestions: editor.suggestions,
      theme: theme, size: size
    ) { overlays.solution(to: $0) { [display] in display.setNeedsDisplay() } }
    if !editor.isEmpty || editor.isSearching { page.ways = nil }
    if let space = page.layout.space, space != reportedSpace, let delegate {
      reportedSpace = space
      delegate.handle(.moved(.resize(space)))
    }
    return page
  }
}

extension FullScreenSimulationView: Scene {
  package func resized(to size: Size) {
    gestures.cancel()
    pointer = nil
    page = makePage(size: size)
  }

  package func draw(on canvas: inout Canvas) {
    page = makePage(size: canvas.size)
    guard let page else { return SmallWindowNotice.draw(on: &canvas, theme: theme, editor: editor) }

    if animates, theme.hasShades, case .cells = frame?.viewport.zoom,
      let shaded = frames.latest?.map?.shaded
    {
      flashes.advance(to: shaded, at: now())
      if flashes.isActive { display.setNeedsDisplay() }
    }
    let target: PointerTarget? = pointer.flatMap { PointerTarget(of: $0, on: page, theme: theme) }
    page.draw(
      on: &canvas, maps: frames.latest, flashes: flashes, diagrams: diagrams,
      selection: gestures.selection, pointed: target?.control)
    target?.drawMark(on: &canvas)
    messages.wereShown()
    if isOnCase != (target?.patient != nil) {
      isOnCase.toggle()
      delegate?.handle(.pointedAtCase(isOnCase))
    }
    drawPrompt(of: page, beside: target?.words ?? [], on: &canvas)
  }

  /// The pointer's words have whatever the prompt and a lesson's links leave of its row.
  private func drawPrompt(of page: ScreenPage, beside words: [StyledText], on canvas: inout Canvas)
  {
    let prompt = page.layout.prompt
    var room = prompt
    _ = room.cutLeft(editor.isSearching ? .max : TextWidth.of(editor.text) + 4)
    if let ways = page.ways, ways.width <= room.width {
      canvas.write([ways], in: room.cutRight(ways.width))
      _ = room.cutRight(3)
    }
    let lines = StyledText.flow(words, separator: StyledText(" · ", theme.dim), width: room.width)
    if var note = lines.first, note.width <= room.width {
      if lines.count > 1, note.width + 2 <= room.width { note += StyledText(" …", theme.dim) }
      canvas.write([note], in: room.cutRight(note.width))
    }
    editor.draw(prompt: "> ", in: prompt, style: .plain, on: &canvas)
  }
}

// MARK: Input

extension FullScreenSimulationView {
  package func handle(_ event: InputEvent) {
    switch event {
    case .interrupt: delegate?.handle(.interrupted(hasText: !editor.isEmpty || editor.isSearching))
    case .key(let key):
      pointer = nil
      if editor.isSearching || !handleShortcut(key.name) { type(key) }
    case .mouse(let mouse): handle(mouse)
    case .paste(let text): paste(text)
    case .pasteOverflow:
      refuse(
        "That paste is over \(InputDecoder.pasteLimit.asBytes), so none of it was used. "
          + "Put the commands in a file and load it.")
    case .reply: break
    }
  }

  /// Returns whether the key was one.
  private func handleShortcut(_ key: Key.Name) -> Bool {
    if page?.menu != nil, page?.answer == nil, editor.isEmpty, let input = MenuSheet.input(for: key)
    {
      report(.usedMenu(input))
      return true
    }
    switch key {
    case .character(" ") where editor.isEmpty: report(.pressed(.playButton))
    case .character("+") where editor.isEmpty, .character("=") where editor.isEmpty:
      delegate?.handle(.pressed(.plus))
    case .character("-") where editor.isEmpty: delegate?.handle(.pressed(.minus))
    case .arrow(let direction, .shift): delegate?.handle(.moved(.nudge(ScrollDirection(direction))))
    case .pageUp, .pageDown: turnPage(forward: key == .pageDown)
    case .escape where gestures.selection != nil: gestures.cancel()
    case .escape where page?.answer != nil: closeAnswer()
    default: return false
    }
    return true
  }

  private func type(_ key: Key) {
    switch editor.feed(key) {
    case .editing: break
    case .accepted(let line): report(.entered([line]))
    case .endOfInput: delegate?.handle(.ended)
    }
  }

  private func turnPage(forward: Bool) {
    if let answer = page?.answer {
      messages.answerPage = answer.page(turningForward: forward) ?? answer.page
    } else if let next = page?.messageLines.page(turningForward: forward) {
      messages.page = next
    } else {
      delegate?.handle(.moved(.page(forward ? .down : .up)))
    }
  }

  private func handle(_ mouse: MouseEvent) {
    // Some terminals never tell of hovering, so only those that do have a pointer to follow.
    if mouse.action == .hover || pointer != nil { pointer = mouse }
    guard let page, let meaning = gestures.read(mouse, on: page) else { return }
    switch meaning {
    case .input(let input): report(input)
    case .messagePage(let number): messages.page = number
    case .answerPage(let number?): messages.answerPage = number
    case .answerPage(nil): closeAnswer()
    }
  }

  /// Each whole line is entered, and the rest waits at the prompt.
  private func paste(_ text: String) {
    var lines = (editor.text + text).split(separator: "\n", omittingEmptySubsequences: false)
      .map(String.init)
    let unfinished = lines.removeLast()
    // The editor would cut a longer line short, and what is left might still be a command.
    guard unfinished.utf8.count <= LineEditor.lengthLimit else {
      return refuse(
        "The prompt holds \(LineEditor.lengthLimit.grouped) bytes, so none of that paste was used. "
          + "Paste it with a line break at its end.")
    }
    guard !lines.isEmpty else { return editor.insert(text) }
    editor.setText(unfinished)
    editor.remember(lines)
    report(.entered(lines))
  }

  /// Makes way first for the replies that the input will get.
  private func report(_ input: SimulationInput) {
    switch input {
    case .entered, .pressed, .usedMenu: messages.clearReplies()
    case .touched, .scrubbed: messages.expectGestureReplies()
    default: break
    }
    delegate?.handle(input)
  }

  private func refuse(_ reason: String) {
    messages.clearReplies()
    messages.add(Reply(.error, reason))
  }

  private func closeAnswer() {
    // Tab's suggestions last until the line is next touched.
    editor.insert("")
    messages.closeAnswers()
  }
}
