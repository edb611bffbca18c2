import Epidemic
import RunShorthand
import Runs
import Testing

@Suite struct AreaTests {
  private let layout = GroupLayout(size: 200 * 200)

  @Test(arguments: [(1, 1, 1, "1,1"), (2, 1, 2, "1,2"), (3, 2, 2, "2,1"), (101, 10, 11, "6,6")])
  func aGroupStandsInANearSquare(size: Int, rows: Int, columns: Int, center: String) {
    let layout = GroupLayout(size: size)
    #expect((layout.rows, layout.columns, layout.center.description) == (rows, columns, center))
  }

  @Test func aLineIsTheShortestGapFreePathAndKeepsToItsCourse() {
    var dice = Dice(seed: 1)
    for _ in 0..<200 {
      let (start, end) = (dice.place(in: layout), dice.place(in: layout))
      let (down, across) = (end.row - start.row, end.column - start.column)
      let line = Area.line(start, end).places(in: layout)
      #expect(line.contains(start) && start.cluster(through: .four, in: line).contains(end))
      #expect(line.count == abs(down) + abs(across) + 1)
      #expect(line == Area.line(end, start).places(in: layout))
      let strays = line.map {
        abs(($0.row - start.row) * across - ($0.column - start.column) * down)
      }
      #expect(strays.allSatisfy { 2 * $0 <= abs(down) + abs(across) })
    }
  }

  @Test(arguments: [0, 1, 2, 3, 7, 40, 64, 95])
  func aCircleIsADiscAndARingIsItsGapFreeRim(radius: Int) {
    let middle = Place(row: 100, column: 97)
    func isInside(_ place: Place) -> Bool {
      let (down, across) = (place.row - middle.row, place.column - middle.column)
      return down * down + across * across <= radius * radius
    }
    let disc = Set(layout.bounds.places.filter(isInside))
    let rim = disc.filter { place in
      !(0..<9).allSatisfy { isInside(place.moved($0 / 3 - 1, $0 % 3 - 1)) }
    }
    #expect(Area.circle(middle, radius: radius).places(in: layout).symmetricDifference(disc) == [])
    #expect(Area.ring(middle, radius: radius).places(in: layout).symmetricDifference(rim) == [])
    #expect(middle.moved(radius, 0).cluster(through: .four, in: rim).count == rim.count)
  }

  @Test func aVaccinatedRingHoldsAnOutbreakIn() throws {
    let run = Run(size: layout.size)
    try run.apply(Edit(.vaccinate, [.ring(layout.center, radius: 50)]))
    try run.infect(.center)
    try run.finish()
    let disc = Area.circle(layout.center, radius: 50).places(in: layout).count
    #expect(run.status.census[.healthy] == layout.size - disc)
  }

  /// 95 people: ten columns, and a last row of five.
  @Test(arguments: [
    (Area.all, Area.Fit.inside),
    (.block(rows: 9..<10, columns: nil), .inside),
    (.block(rows: 8..<10, columns: 3..<7), .partlyOutside),
    (.block(rows: 9..<10, columns: 5..<10), .outside),
    (.person(Place(row: 9, column: 4)), .inside),
    (.person(Place(row: 9, column: 5)), .outside),
    (.circle(Place(row: 0, column: 0), radius: Area.largestCoordinate), .partlyOutside),
    (.ring(Place(row: 0, column: 0), radius: Area.largestCoordinate), .outside),
    (
      .line(
        Place(row: 0, column: 0), Place(row: Area.largestCoordinate, column: Area.largestCoordinate)
      ),
      .partlyOutside
    ),
  ])
  func anAreaKnowsWhetherItFits(area: Area, fit: Area.Fit) {
    #expect(area.fit(in: GroupLayout(size: 95)) == fit)
  }

  @Test(arguments: [0, 1, 70, 5_000, 99_999, 100_000, 100_005])
  func aRandomAreaIsExactlyThatManyOfTheEligible(count: Int) throws {
    let run = Run(size: 160_000, lanes: 2)
    try run.apply(Edit(.vaccinate, [.block(rows: 0..<150, columns: nil)]))
    let outcome = try run.apply(Edit(.infect, [.random(.people(count))]))
    #expect(outcome.found == Census([.healthy: min(count, 100_000)]))
    #expect(outcome.shortfall == max(0, count - 100_000))
    #expect(run.cells.count { $0 == .sick } == min(count, 100_000))
  }

  @Test func aShareIsRoundedToNearest() {
    #expect([9, 10, 29, 30].map(Chance(percent: 5).share) == [0, 1, 1, 2])
    #expect(Chance.always.share(of: 10_000_000_000) == 10_000_000_000)
  }

  @Test func overlapsCountOnce() throws {
    let cross: [Area] = [.block(rows: 3..<4, columns: nil), .block(rows: nil, columns: 3..<4)]
    #expect(try Run(size: 100).apply(Edit(.infect, cross)).found == Census([.healthy: 19]))
  }
}
