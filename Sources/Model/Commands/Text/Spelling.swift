/// Finds what a mistyped word was probably meant to be.
package enum Spelling {
  /// The known word that takes the fewest keystrokes to reach, unless none is close.
  package static func nearest(to word: String, among known: [String]) -> String? {
    let word = KeyboardLayouts.latin(word)
    let typed = Array(word.utf8.prefix(40))
    let longer = word.isEmpty ? [] : known.filter { $0.hasPrefix(word) }
    if longer.count == 1 || typed.count > 1, let first = longer.first { return first }
    let distances = known.map { (word: $0, distance: distance(typed, Array($0.utf8))) }
    guard let best = distances.min(by: { $0.distance < $1.distance }) else { return nil }
    return best.distance <= max(1, (max(typed.count, best.word.count) + 1) / 3) ? best.word : nil
  }

  /// `Did you mean ...?` if a known word is close, and otherwise the fallback.
  package static func advice(
    for word: String, among known: [String], otherwise fallback: String
  ) -> String {
    nearest(to: word, among: known).map { "Did you mean '\($0)'?" } ?? fallback
  }

  /// Counts insertions, deletions, replacements and swaps of neighbouring letters.
  private static func distance(_ one: [UInt8], _ two: [UInt8]) -> Int {
    var table = [Array(0...two.count)]
    for row in one.indices {
      var costs = [row + 1]
      for column in two.indices {
        let replacing = table[row][column] + (one[row] == two[column] ? 0 : 1)
        var cost = min(replacing, table[row][column + 1] + 1, costs[column] + 1)
        if row > 0, column > 0, one[row] == two[column - 1], one[row - 1] == two[column] {
          cost = min(cost, table[row - 1][column - 1] + 1)
        }
        costs.append(cost)
      }
      table.append(costs)
    }
    return table[one.count][two.count]
  }
}
