/// Takes each person with the same chance, whoever else is taken. See docs/randomness.md.
struct RandomSieve {
  private let gaps: GeometricGaps
  private let draws: Draws

  init(_ chance: Chance, draws: Draws) {
    (gaps, self.draws) = (GeometricGaps(chance: chance.value), draws)
  }

  /// Keeps those who are taken.
  func sift(_ people: inout Bitmap, inTileAt origin: Place) {
    let series: Draws = draws.branch(origin.row).branch(origin.column)
    var (taken, place, count): (Bitmap, Int, Int) = (Bitmap(), gaps[series[0]], 1)
    while place < Bitmap.side * Bitmap.side {
      taken.insert(row: place >> 6, column: place & 63)
      (place, count) = (place + 1 + gaps[series[count]], count + 1)
    }
    taken.withView { people.formIntersection($0) }
  }
}
