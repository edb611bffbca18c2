import Commands
import Epidemic
import Scenarios

/// A command on its way.
struct QueuedCommand: Sendable {
  enum Action: Sendable {
    case command(Command)
    case refused(Refusal)
    /// A blank line or a comment.
    case nothing
    /// An edit by hand. It is `continuing` for each stretch of a drag after the first.
    case touch(Edit, continuing: Bool)
    /// The scenario named on the command line, or with none the empty group.
    case begin(Script?)

    init(_ statement: Statement) {
      do { self = .command(try Command(statement)) } catch { self = .refused(error) }
    }
  }

  /// Counts up in the order of arrival.
  let id: Int
  let action: Action
  /// The line that it was typed on, and which statement of that line it is.
  var source: (line: Int, text: String, position: Int)? = nil

  var policy: SchedulingRule { SchedulingRule(action) }
}
