/// Decides how many people something happens to: by a draw, or else by that draw's mean.
struct Luck {
  let usesMeans: Bool
  /// One for each run, or one that they share.
  var streams: [DrawStream] = []
  /// Whether any series before these was drawn from.
  var hasDrawn: Bool = false

  mutating func restart(_ draws: some Sequence<Draws>) {
    hasDrawn = hasDrawn || streams.contains(where: \.hasDrawn)
    streams.removeAll(keepingCapacity: true)
    for series in draws { streams.append(DrawStream(series)) }
  }

  private subscript(run: Int) -> DrawStream {
    @inline(__always) _read { yield streams[min(run, streams.count - 1)] }
    @inline(__always) _modify { yield &streams[min(run, streams.count - 1)] }
  }

  @inline(__always)
  mutating func some(of people: Double, withChance chance: Double, in run: Int) -> Double {
    usesMeans || people == 0
      ? people * min(1, chance) : Double(self[run].binomial(Int(people), chance))
  }

  /// How often something happens in all, to people who each meet it at a rate. Past 40 each, all have met it.
  mutating func events(atRate rate: Double, among people: Double, in run: Int) -> Double {
    let trials = 0x1p48
    return some(of: trials, withChance: min(rate, 40) * people / trials, in: run)
  }

  /// How many of the marked are among those taken.
  @inline(__always)
  mutating func overlap(taking taken: Double, from all: Double, marked: Double, in run: Int)
    -> Double
  {
    guard taken > 0, marked > 0 else { return 0 }
    guard marked < all else { return min(taken, marked) }
    guard !usesMeans else { return min(marked, taken * marked / all) }
    return Double(self[run].hypergeometric(taking: Int(taken), from: Int(all), marked: Int(marked)))
  }

  @inline(__always)
  mutating func contacts(of spreaders: Double, factor: Int, _ kind: Rule.Contacts, in run: Int)
    -> Double
  {
    guard kind != .exactly, factor > 0 else { return spreaders * Double(factor) }
    let (least, span): (Double, Int) = kind == .upTo ? (0, factor) : (spreaders, factor - 1)
    return least
      + (usesMeans
        ? spreaders * Double(span) / 2 : Double(self[run].sum(of: Int(spreaders), upTo: span)))
  }

  /// The different people whom some hits reach.
  @inline(__always)
  mutating func reached(by hits: Double, among people: Double, in run: Int) -> Double {
    guard hits > 0, people > 0 else { return 0 }
    guard !usesMeans else { return -people * PortableMath.expLessOne(-hits / people) }
    return Double(self[run].occupancy(hits: Int(hits), among: Int(people)))
  }

  /// Moves some of a row's people to another, each with a chance.
  mutating func move(from people: Row, to taken: Row, withChance chance: Double, in rows: Rows) {
    for run in rows.runs {
      let count: Double = some(of: people[run], withChance: chance, in: run)
      people[run] -= count
      taken[run] += count
    }
  }
}
