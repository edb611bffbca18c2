import Commands

/// The help screen, as its presenter sees it.
@MainActor
package protocol HelpView: AnyObject {
  /// Takes over the screen and the input, and tells `onInput` what the user does.
  func appear(showing sections: [ManualSection], onInput: @escaping @MainActor (HelpInput) -> Void)
}

/// What the user did.
package enum HelpInput: Sendable {
  /// Enter was pressed, after this was typed.
  case entered(String)
  case finishedReading
  /// Ctrl-C or Ctrl-D.
  case askedToQuit
}
