import Commands
import Epidemic
import Runs

extension FuzzTarget {
  /// A line splits into statements that can be written again, and so can all that a journal keeps.
  static let commands = FuzzTarget(
    name: "commands", longestInput: 256, seeds: Vocabulary.examples, words: Vocabulary.commands
  ) { bytes in
    let line = String(decoding: bytes, as: UTF8.self)
    _ = Suggestions(after: line)
    for statement in Statement.split(line) {
      let command = accepted { try Command(statement) }
      // In a plan that makes no sense, quotes can move the colon that ends the trigger.
      if command != nil || !line.utf8.contains(UInt8(ascii: ":")) {
        require(Statement.split(statement.text) == [statement], "\(statement.text) splits the same")
      }
      switch command {
      case .run(.edit(let edit)): requireSamePeople(edit)
      case .run(.set(let change)): require(reread(.set(change)) == .set(change), change.text)
      case .run(.say(let message)): require(reread(.say(message)) == .say(message), message.text)
      case .run(.plan(let plan)):
        require(reread(.plan(plan))?.event?.text == plan.text, plan.text)
      default: break
      }
    }
  }

  private static func reread(_ event: Journal.Event) -> RunCommand? {
    let statements = Statement.split(event.text)
    guard statements.count == 1, case .run(let command) = try? Command(statements[0]) else {
      return nil
    }
    return command
  }

  private static func requireSamePeople(_ edit: Edit) {
    guard case .edit(let again) = reread(.edit(edit)) else {
      return require(false, "\(edit) reads back")
    }
    require(again.areas.map(\.text) == edit.areas.map(\.text), "\(edit) reads back the same")
    let layout = GroupLayout(size: 95)
    for (one, two) in zip(edit.areas, again.areas) {
      require(
        accepted { try one.check(in: layout) } == accepted { try two.check(in: layout) }
          && one.visibleBounds(in: layout) == two.visibleBounds(in: layout),
        "\(one) and \(two) are the same people")
    }
  }
}
