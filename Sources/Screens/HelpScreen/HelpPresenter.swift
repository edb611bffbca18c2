import Commands

/// What the user chose on the help screen.
package enum HelpChoice: Equatable, Sendable {
  case close, quit
}

/// Shows the manual until the user has had enough.
@MainActor
package final class HelpPresenter {
  private let view: any HelpView
  private let onChoice: @MainActor (HelpChoice) -> Void
  private var isShowing: Bool = false

  package init(view: any HelpView, onChoice: @escaping @MainActor (HelpChoice) -> Void) {
    self.view = view
    self.onChoice = onChoice
  }

  /// A plain view closes before this returns.
  package func appear() {
    isShowing = true
    view.appear(showing: Manual.sections) { [weak self] in self?.handle($0) }
  }

  private func handle(_ input: HelpInput) {
    guard isShowing else { return }
    isShowing = false
    switch input {
    case .entered(let line):
      onChoice(CommandEntry.named(line.cleaned)?.name == "quit" ? .quit : .close)
    case .finishedReading: onChoice(.close)
    case .askedToQuit: onChoice(.quit)
    }
  }
}
