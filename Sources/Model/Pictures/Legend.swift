import Epidemic

/// A count, and how pictures show it.
package struct LegendKey: Equatable, Sendable {
  package let name: String
  package let hue: Hue
  /// What it is drawn as. A pool or a vector has none.
  package var look: DisplayState? = nil
  /// An own state's, for where colours have no shades.
  package var letter: Unicode.Scalar? = nil
  package var count: Int = 0

  /// Whether it is an own state, whose people are in its look's count too.
  package var isPart: Bool { letter != nil }
  package var isOwn: Bool { isPart || look == nil }
}

extension [StateLine] {
  /// For the own states among them, in their order.
  package var keys: [LegendKey] {
    reduce(into: []) { keys, line in
      guard let look = line.look else { return }
      let letter = (line.name.uppercased() + "ABCDEFGHIJKLMNOP").unicodeScalars.first { letter in
        ("A"..."Z").contains(letter) && !keys.contains { $0.letter == letter }
      }
      let hue = Hue.shade(look, keys.count { $0.look?.health == look })
      keys.append(LegendKey(name: line.name, hue: hue, look: DisplayState(look), letter: letter))
    }
  }
}

extension Status {
  /// Each state in play followed by its own states, and then the pools and vectors.
  package var legend: [LegendKey] {
    var own = rule.model.states.keys
    own += zip(rule.model.stocks, [3, 2, 4, 6]).map { LegendKey(name: $0.name, hue: .series($1)) }
    for (index, tag) in zip(own.indices, ownCounts) { own[index].count = tag.count }
    return looksInOrder.flatMap { look in
      [LegendKey(name: look.name, hue: .look(look), look: look, count: count(of: look))]
        + own.filter { $0.look == look }
    } + own.filter { $0.look == nil }
  }
}
