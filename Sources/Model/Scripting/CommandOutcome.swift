import Commands
import Epidemic
import Exports

/// What came of a command.
package struct CommandOutcome: Sendable {
  package var replies: [Reply] = []
  /// What whoever watches should now look at.
  package var focusHint: FocusHint? = nil
  /// What it asks of the screen, if there is one.
  package var view: ViewCommand? = nil
  /// T, if it has been set.
  package var period: Period? = nil
  /// The rule that a next run would start with, when this one ends.
  package var lastingRule: Rule? = nil
  /// A file that is still to be written.
  package var export: Export? = nil

  package init(
    replies: [Reply] = [], focusHint: FocusHint? = nil, view: ViewCommand? = nil,
    period: Period? = nil,
    lastingRule: Rule? = nil, export: Export? = nil
  ) {
    (self.replies, self.focusHint, self.view, self.period) = (replies, focusHint, view, period)
    (self.lastingRule, self.export) = (lastingRule, export)
  }
}

package enum FocusHint: Sendable {
  /// People who were just edited.
  case edited(Block)
  /// People whom `show` asked for.
  case shown(Block)
  /// A scenario, and how it asks to be looked at.
  case opened(isWhole: Bool, [ViewCommand])
}
