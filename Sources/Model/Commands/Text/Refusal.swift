/// Why some input was not accepted: one line that names the cause and the fix.
package struct Refusal: Error, Equatable, CustomStringConvertible {
  package let description: String

  /// Does some work on a value, and puts what it is the value of before any refusal.
  package static func naming(_ subject: String, _ work: () throws -> Void) throws(Refusal) {
    do { try work() } catch { throw Refusal("\(subject): \(error)") }
  }

  package init(_ description: String) {
    self.description = description.replacingControls {
      $0.properties.isWhitespace ? " " : "\u{FFFD}"
    }
  }
}
