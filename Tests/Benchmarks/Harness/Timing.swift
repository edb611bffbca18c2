func seconds(_ work: () throws -> Void) rethrows -> Double {
  try ContinuousClock().measure(work) / .seconds(1)
}

/// Each side's least result. The sides take turns, so that a busy spell slows them all.
func best(of rounds: Int, _ sides: [() throws -> Double]) throws -> [Double] {
  var least = sides.map { _ in Double.infinity }
  for _ in 0..<rounds {
    for (index, side) in sides.enumerated() { least[index] = min(least[index], try side()) }
  }
  return least
}
