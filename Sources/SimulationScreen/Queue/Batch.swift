import Commands

/// Requests that arrived together, and so run in order.
@MainActor
final class Batch {
  /// The request that has begun and not yet ended.
  var turn: Turn?

  private var lines: ArraySlice<String>
  private var restOfLine: ArraySlice<Statement> = []
  private var head: Request?

  init(lines: [String] = [], request: Request? = nil) {
    self.lines = lines[...]
    head = request
  }

  /// Lines are read only as they are reached, so a long paste does not hold up the main queue.
  var next: Request? {
    while head == nil {
      if let statement = restOfLine.popFirst() {
        head = Request(statement)
      } else if let line = lines.popFirst() {
        restOfLine = Statement.split(line)[...]
      } else {
        break
      }
    }
    return head
  }

  /// What follows the request that has begun.
  var unread: [String] {
    (restOfLine.isEmpty ? [] : [restOfLine.map(\.text).joined(separator: "; ")]) + lines
  }

  func append(_ more: [String]) { lines += more }

  func removeNext() { head = nil }

  func skipRestOfLine() { restOfLine = [] }
}
