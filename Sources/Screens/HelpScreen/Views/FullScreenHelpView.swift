import Commands
import Dispatch
import Terminal
import Widgets

/// The manual in a scrolling panel.
///
/// It keeps typed letters to itself, so that `back` or `quit` never reaches the screen underneath.
@MainActor
package final class FullScreenHelpView: HelpView {
  /// Runs its argument once a typist would have pressed the next key of a word.
  package typealias Pause = @MainActor (@escaping @MainActor () -> Void) -> Void

  private static let longestWord: Int = 24

  private let display: any Display
  private let afterPause: Pause
  private var onInput: @MainActor (HelpInput) -> Void = { _ in }
  private var sections: [ManualSection] = []
  private var pager: HelpPager?
  private var typed: String = ""

  package init(
    display: any Display,
    afterPause: @escaping Pause = { work in
      DispatchQueue.main.asyncAfter(deadline: .now() + .milliseconds(500)) { work() }
    }
  ) {
    self.display = display
    self.afterPause = afterPause
  }

  package func appear(
    showing sections: [ManualSection], onInput: @escaping @MainActor (HelpInput) -> Void
  ) {
    self.sections = sections
    self.onInput = onInput
    display.show(self)
  }
}

extension FullScreenHelpView: Scene {
  package func draw(on canvas: inout Canvas) {
    let theme = Theme(profile: display.profile)
    if pager?.theme != theme { resized(to: canvas.size) }
    guard let pager, !SmallWindowNotice.isNeeded(for: canvas.size) else {
      return SmallWindowNotice.draw(on: &canvas, theme: theme, editor: nil)
    }
    pager.draw(on: &canvas)
    let footer = pager.footer
    if typed.isEmpty {
      let keys = [("Esc", "closes"), ("↑ ↓", "scroll"), ("Space", "pages"), ("Home End", "jump")]
      theme.legend(ofKeys: keys, width: footer.width).draw(on: &canvas, at: footer.origin)
    } else {
      canvas.write(prompt: "> ", beforeCursor: typed, in: footer, style: .plain)
    }
  }

  package func handle(_ event: InputEvent) {
    switch event {
    case .interrupt: if typed.isEmpty { onInput(.askedToQuit) } else { typed = "" }
    case .key(let key): press(key.name)
    case .mouse(let mouse): use(mouse)
    case .paste(let text):
      typed = String((typed + text.prefix { $0 != "\n" }).prefix(Self.longestWord))
      if text.contains("\n") { press(.enter) }
    case .pasteOverflow, .reply: break
    }
  }

  package func resized(to size: Size) {
    pager = HelpPager(sections, size: size, theme: Theme(profile: display.profile), keeping: pager)
  }

  private func press(_ key: Key.Name) {
    let page = pager?.pageLength ?? 0
    let whole = pager?.lineCount ?? 0
    switch key {
    case .arrow(.up, _): pager?.scroll(by: -1)
    case .arrow(.down, _): pager?.scroll(by: 1)
    case .character("k") where typed.isEmpty: pager?.scroll(by: -1)
    case .character("j") where typed.isEmpty: pager?.scroll(by: 1)
    case .character(" ") where typed.isEmpty: pager?.scroll(by: page)
    case .pageUp: pager?.scroll(by: -page)
    case .pageDown: pager?.scroll(by: page)
    case .home: pager?.scroll(by: -whole)
    case .end: pager?.scroll(by: whole)
    case .escape: onInput(.finishedReading)
    case .enter: onInput(.entered(typed))
    case .control("d"): onInput(.askedToQuit)
    case .backspace: typed = String(typed.dropLast())
    case .character(let character): type(character)
    default: break
    }
  }

  /// A `q` closes help unless it turns out to be the start of `quit`.
  private func type(_ character: Character) {
    if isLoneQ, character.lowercased() != "u" { return onInput(.finishedReading) }
    if typed.count < Self.longestWord { typed.append(character) }
    guard isLoneQ else { return }
    afterPause { [weak self] in
      if let self, isLoneQ { onInput(.finishedReading) }
    }
  }

  private var isLoneQ: Bool { typed.lowercased() == "q" }

  private func use(_ mouse: MouseEvent) {
    switch mouse.action {
    case .wheel(.up): pager?.scroll(by: -3)
    case .wheel(.down): pager?.scroll(by: 3)
    case .press where mouse.button == .left && pager?.buttons.action(at: mouse.point) != nil:
      onInput(.finishedReading)
    default: break
    }
  }
}
