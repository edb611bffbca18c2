import Epidemic
import Terminal
import Widgets

/// What the user might try next, shown while there is room.
enum Tips {
  /// Those that are true now, the most useful first.
  static func lines(for status: Status?, isPaused: Bool, theme: Theme, width: Int) -> [StyledText] {
    let hasMouse = theme.profile.hasMouse
    func tip(_ text: String) -> StyledText { StyledText(text, theme.dim) }
    func link(_ command: String) -> StyledText {
      StyledText(command, hasMouse ? theme.link : theme.dim, link: command)
    }
    let next: StyledText =
      status?.canAdvance == false
      ? link("rerun") + tip(" or ") + link("reset")
      : tip(isPaused ? "Space resumes" : "Space pauses")
    var tips: [StyledText] =
      [next, tip("+ and - zoom")] + (hasMouse ? [tip("Ctrl/right-drag: box")] : [])
    if let status, status.totalCases == 0, !status.canAdvance {
      tips = [
        tip("Try: ")
          + link(
            status.layout.rows >= 9 && status.layout.boxes == nil ? "infect 5,5" : "infect center")
      ]
      tips += (hasMouse ? [tip("or click someone")] : []) + [tip("Tab completes")]
    }
    tips.append(link("help") + tip(" lists the commands"))
    return StyledText.flow(tips, separator: tip(" · "), width: width)
  }
}
