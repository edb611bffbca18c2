import Epidemic
import Runs

/// Something that the program has to say.
package struct Reply: Equatable, Sendable {
  package enum Kind: Equatable, Sendable {
    /// What a command did.
    case result
    /// What holds only while the run is in this state.
    case clock(RunState)
    /// What a command was asked for, such as `status`. It may have several lines.
    case answer
    /// A scenario's `say`.
    case narration
    /// Its `ask`.
    case question
    /// Words for what a picture shows by itself.
    case echo
    case warning
    case error

    /// What starts its line on standard error, if it goes there.
    package var label: String? { self == .error ? "error: " : self == .warning ? "warning: " : nil }
  }

  package let kind: Kind
  package let lines: [String]
  /// The commands that it quotes only to say what happened. Any other that it quotes is on offer.
  package var mentions: [String] = []
  /// What of a result must be said even where results are not shown.
  package var caution: String? = nil

  package init(_ kind: Kind, lines: [String]) {
    self.kind = kind
    self.lines = lines
  }

  package func mentioning(_ events: [Journal.Event]) -> Reply {
    var reply: Reply = self
    reply.mentions += events.map(\.text)
    return reply
  }

  package init(_ kind: Kind, _ text: String) {
    self.init(kind, lines: [text])
  }
}
