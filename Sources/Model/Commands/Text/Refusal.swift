/// Why some input was not accepted: one line that names the cause and the fix.
package struct Refusal: Error, Equatable, CustomStringConvertible {
  package let description: String

  package init(_ description: String) {
    self.description = description.replacingControls {
      $0.properties.isWhitespace ? " " : "\u{FFFD}"
    }
  }

  /// For a word that is none of those known. `kind` is what it should be, such as "a state".
  init(_ word: String, isNot kind: String, among known: [String], otherwise fallback: String) {
    let advice = Spelling.advice(for: word, among: known, otherwise: fallback)
    self.init("\(word.quoted) is not \(kind). \(advice)")
  }

  /// Does some work on a value, and puts what it is the value of before any refusal.
  @discardableResult
  package static func naming<T>(_ subject: String, _ work: () throws -> T) throws(Refusal) -> T {
    do { return try work() } catch { throw Refusal("\(subject): \(error)") }
  }
}
