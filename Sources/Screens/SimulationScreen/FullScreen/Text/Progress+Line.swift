import Simulation
import Terminal
import Widgets

extension Progress {
  /// A bar, the share that is done, and the label.
  func line(theme: Theme, width: Int) -> StyledText {
    let share = fraction > 0 ? min(fraction, 1) : 0
    let length = width < 50 ? 3 : min(30, width / 4)
    let done = Int(share * Double(length))
    return StyledText(String(repeating: theme.symbol("━", ascii: "#"), count: done), theme.accent)
      + StyledText(String(repeating: "─", count: length - done), theme.faint)
      + StyledText(" \(Int(share * 100))% ", theme.strong) + StyledText(label)
  }
}
