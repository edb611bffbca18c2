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
  /// The own states, and then the pools and vectors.
  package var ownKeys: [LegendKey] {
    let stocks = zip(rule.model.stocks, [3, 2, 4, 6]).map {
      LegendKey(name: $0.name, hue: .series($1))
    }
    var keys = rule.model.states.keys + stocks
    for (index, own) in zip(keys.indices, ownCounts) { keys[index].count = own.count }
    return keys
  }

  /// Each state in play with the own states that it includes, and then the pools and vectors.
  package var legend: [(key: LegendKey, parts: [LegendKey])] {
    let own = ownKeys
    return looksInOrder.map { look in
      let key = LegendKey(name: look.name, hue: .look(look), look: look, count: count(of: look))
      return (key, own.filter { $0.look == look })
    } + own.filter { $0.look == nil }.map { ($0, []) }
  }

  /// Here a built-in state's count leaves its own states out.
  package func key(named name: String) -> LegendKey? {
    guard case (var key, let parts)? = legend.first(where: { $0.key.name == name }) else {
      return ownKeys.first { $0.name == name }
    }
    for part in parts { key.count -= part.count }
    return key
  }
}
