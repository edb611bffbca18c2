import Commands
import Observations

/// `|` ends a line, and a space ends a pair unless it is written `~`.
func read(_ text: String, _ pairs: String = "") throws -> DataSet {
  try DataSet(
    name: "d", bytes: Array(text.replacing("|", with: "\n").utf8),
    options: DataOptions(
      pairs: pairs.split(separator: " ").map { String($0.replacing("~", with: " ")) }))
}

func points(_ data: DataSet) -> String { data.lines.dropFirst().joined(separator: " ") }

extension DataSet {
  /// Whether it has just one warning for each text, in order.
  func warns(_ texts: [String]) -> Bool {
    warnings.count == texts.count && zip(warnings, texts).allSatisfy { $0.contains($1) }
  }
}
