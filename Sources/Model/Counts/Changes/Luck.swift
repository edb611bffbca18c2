import Epidemic

/// Decides how many people something happens to: by a draw, or else by that draw's mean.
struct Luck {
  let usesMeans: Bool
  private var stream: DrawStream

  init(_ draws: Draws, usesMeans: Bool) {
    (stream, self.usesMeans) = (DrawStream(draws), usesMeans)
  }

  @inline(__always)
  mutating func some(of people: Double, withChance chance: Double) -> Double {
    usesMeans || people == 0
      ? people * min(1, chance) : Double(stream.binomial(Int(people), chance))
  }

  /// How often something happens in all, to people who each meet it at a rate. Past 40 each, all have met it.
  mutating func events(atRate rate: Double, among people: Double) -> Double {
    let trials = 0x1p48
    return some(of: trials, withChance: min(rate, 40) * people / trials)
  }

  /// How many of the marked are among those taken.
  @inline(__always)
  mutating func overlap(taking taken: Double, from all: Double, marked: Double) -> Double {
    guard taken > 0, marked > 0 else { return 0 }
    guard marked < all else { return min(taken, marked) }
    guard !usesMeans else { return min(marked, taken * marked / all) }
    return Double(stream.hypergeometric(taking: Int(taken), from: Int(all), marked: Int(marked)))
  }

  @inline(__always)
  mutating func contacts(of spreaders: Double, factor: Int, _ kind: Rule.Contacts) -> Double {
    guard kind != .exactly, factor > 0 else { return spreaders * Double(factor) }
    let (least, span): (Double, Int) = kind == .upTo ? (0, factor) : (spreaders, factor - 1)
    return least
      + (usesMeans
        ? spreaders * Double(span) / 2 : Double(stream.sum(of: Int(spreaders), upTo: span)))
  }

  /// The different people whom some hits reach.
  @inline(__always)
  mutating func reached(by hits: Double, among people: Double) -> Double {
    guard hits > 0, people > 0 else { return 0 }
    guard !usesMeans else { return -people * PortableMath.expLessOne(-hits / people) }
    return Double(stream.occupancy(hits: Int(hits), among: Int(people)))
  }

  /// Moves some of a row's people to another, each with a chance.
  mutating func move(from people: Row, to taken: Row, withChance chance: Double, in rows: Rows) {
    for run in rows.runs {
      let count: Double = some(of: people[run], withChance: chance)
      people[run] -= count
      taken[run] += count
    }
  }

  /// The same, into a new row.
  mutating func take(from people: Row, withChance chance: Double, in rows: Rows) -> Row {
    let taken: Row = rows.make()
    move(from: people, to: taken, withChance: chance, in: rows)
    return taken
  }
}
