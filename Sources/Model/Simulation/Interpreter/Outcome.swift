import Commands
import Epidemic
import Exports

/// What came of a command.
package struct Outcome: Sendable {
  package var replies: [Reply] = []
  /// What whoever watches should now look at.
  package var sight: Sight? = nil
  /// T, if a scenario has set it.
  package var period: Period? = nil
  /// The rule that a next run would start with, when this one ends.
  package var lastingRule: Rule? = nil
  /// A file that is still to be written.
  package var export: Export? = nil
}

package enum Sight: Sendable {
  /// People who were just edited.
  case edited(Block)
  /// People whom `show` asked for.
  case shown(Block)
  case highlighted([Area])
  /// The run now records what this chart shows.
  case chart(ViewCommand)
  /// A scenario, and how it asks to be looked at.
  case opened(isWhole: Bool, [ViewCommand])
}
