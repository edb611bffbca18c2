import Commands
import Epidemic
import Testing

@testable import SimulationScreen

struct ViewportTests {
  /// Everyone in the 30 half rows that `viewport` has under its ruler.
  private static func fitted(_ people: Int) -> Zoom {
    .map(PictureScale(fitting: GroupLayout(size: people), height: 30, width: 40))
  }

  /// Leads from a map to the first people, with cells of their own.
  private let corner = ViewMove.show(Block(person(1, 1)))

  private func viewport(_ people: Int, _ moves: ViewMove...) -> Viewport {
    var viewport = Viewport(layout: GroupLayout(size: people))
    viewport.apply(.resize(Viewport.Space(width: 50, height: 16, minimapSide: 12)))
    for move in moves { viewport.apply(move) }
    return viewport
  }

  @Test func picturesNothingUntilItHasSpace() {
    var viewport = Viewport(layout: GroupLayout(size: 10_000))
    viewport.apply(.zoom(.closer))
    viewport.apply(.show(Block(person(90, 90))))
    #expect(viewport.windows.isEmpty)
    viewport.apply(.resize(Viewport.Space(width: 50, height: 16)))
    #expect(viewport.blockInSight.contains(person(90, 90)))
  }

  @Test(arguments: [
    (1, Zoom.cells(rows: 15, columns: 31), true), (9, .cells(rows: 5, columns: 11), true),
    (25, .cells(rows: 3, columns: 7), true), (49, .cells(rows: 2, columns: 5), true),
    (100, .cells(rows: 1, columns: 3), true), (225, .cells(rows: 1, columns: 3), true),
    (256, .smallestCells, false), (961, .smallestCells, false), (1_024, fitted(1_024), true),
    (10_000, fitted(10_000), true), (8_100_000_000, fitted(8_100_000_000), true),
  ])
  func opensAsLargeAsFits(people: Int, zoom: Zoom, showsAll: Bool) {
    let viewport = viewport(people)
    #expect(viewport.zoom == zoom)
    #expect(viewport.showsAll == showsAll)
    #expect(viewport.windows.count == 1)
  }

  @Test(arguments: [
    (ViewMove.scroll(.down, people: 7), 7, 0), (.scroll(.right, people: nil), 0, 11),
    (.scroll(.down, people: .max), 85, 0), (.scroll(.up, people: .max), 0, 0),
    (.page(.down), 14, 0), (.nudge(.down), 2, 0), (.nudge(.right), 0, 2),
    (.jump(row: 50, column: nil), 43, 0), (.jump(row: -9, column: 999), 0, 77),
    (.follow(Block(person(15, 23))), 0, 0), (.follow(Block(person(51, 51))), 43, 39),
  ])
  func movesWithinTheGroup(move: ViewMove, top: Int, left: Int) {
    #expect(
      viewport(10_000, corner, move).blockInSight
        == Block(rows: top..<top + 15, columns: left..<left + 23))
  }

  @Test func showZoomsOutOnlyAsFarAsItMust() {
    let block = Block(rows: 100..<150, columns: 200..<230)
    let viewport = viewport(250_000, .show(block))
    #expect(viewport.zoom == .map(PictureScale(2)))
    #expect(block.clipped(to: viewport.blockInSight) == block)
  }

  @Test func zoomingInFromTheWholeEarthKeepsTheLastCaseInSight() {
    let place = person(12_345, 67_890)
    var viewport = viewport(8_100_000_000, .follow(Block(place)))
    for level in viewport.levels.all.reversed().dropFirst() {
      viewport.apply(.zoom(.closer))
      #expect(viewport.zoom == level)
      #expect(viewport.blockInSight.contains(place))
    }
    #expect(viewport.zoom == .cells(rows: 6, columns: 12))
  }

  @Test func zoomingAroundASpotKeepsItsPersonThere() throws {
    let spot = Viewport.Spot(x: 20, y: 5)
    var viewport = viewport(100_000_000, .zoom(.closer), .zoom(.closer))
    let anchor = try #require(viewport.person(at: spot))
    while viewport.zoom != .cells(rows: 2, columns: 4) {
      viewport.apply(.zoomAround(spot, .closer))
      #expect(viewport.block(nearest: spot).contains(anchor))
    }
  }

  @Test(arguments: [(14, 1), (21, 5), (28, 8), (42, 15)])
  func zoomingAroundASpotNearAnEdgeEndsOnItsPerson(x: Int, y: Int) throws {
    let spot = Viewport.Spot(x: x, y: y)
    var viewport = viewport(8_100_000_000)
    let anchor = try #require(viewport.person(at: spot))
    for _ in viewport.levels.all { viewport.apply(.zoomAround(spot, .closer)) }
    #expect(viewport.person(nearest: spot) == anchor)
  }

  @Test func aResizeKeepsAChosenZoomAndRenewsAFit() {
    let larger = ViewMove.resize(Viewport.Space(width: 126, height: 52))
    let somewhatLarger = ViewMove.resize(Viewport.Space(width: 70, height: 25))
    #expect(viewport(10_000, corner, .zoom(.further), somewhatLarger).zoom == .map(.one))
    #expect(viewport(10_000, corner, .zoom(.closer), larger).zoom == .cells(rows: 2, columns: 4))
    #expect(viewport(10_000, .zoom(.fit)).zoom == Self.fitted(10_000))
    #expect(viewport(10_000, .zoom(.fit), larger).zoom == .map(.one))
  }

  @Test func anotherGroupOpensAfreshInTheSameSpace() {
    var replaced = viewport(10_000, .page(.down))
    replaced.replaceGroup(with: GroupLayout(size: 100))
    #expect(replaced == viewport(100))
  }
}
