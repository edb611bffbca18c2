import Epidemic
import Pictures
import RunShorthand
import Runs
import Testing

@Suite struct PictureTests {
  @Test(arguments: [3, 4_161, 300_001])
  func picturesAgreeWithAScanAtEveryScale(size: Int) throws {
    let rule = Rule().with(
      .incubation(1), .sickFor(3), .fatality(Chance(percent: 30)))
    let run = Run(size: size, rule: rule)
    let layout = run.status.layout
    try run.apply(Edit(.vaccinate, [.circle(Place(row: 0, column: 0), radius: layout.rows / 2)]))
    try run.infect(.center, .random(.people(size / 500)))
    try run.advance(to: 12)
    let cells = run.cells

    let whole = [1, 2, 3, 7, 63, 64, 65, 128, 200, 512, 1_000].map(PictureScale.init)
    let fitted = [1, 3, 7, 28, 83].map { PictureScale(fitting: layout, height: $0, width: $0) }
    for scale in whole + fitted {
      // To beyond the group's far corner, from its near one or from a screenful away.
      let end = scale.pixels(holding: 0..<layout.columns).count + 2
      let side = min(end, 90)
      let window = PictureWindow(
        top: end - side, left: end - side, height: side, width: side, scale: scale)
      let patches = Block(rows: 0..<side, columns: 0..<side).places.map { pixel in
        let block = window.block(row: pixel.row, column: pixel.column).clipped(to: layout.bounds)
        var counts = SIMD8<Int32>.zero
        for place in block.places where layout.contains(place) {
          counts[cells[layout.index(of: place)]?.rawValue ?? 7] += 1
        }
        return PixelShares(counts: counts)
      }
      let agrees = [PictureWindow.Role.map, .image].allSatisfy { role in
        run.read { $0.picture(of: window.used(as: role)) }.patches == patches
      }
      #expect(agrees, "scale \(scale)")
    }
  }

  @Test(arguments: [1, 10_000, 8_100_000_000])
  func aFittedWindowHoldsEveryoneAndShowsOneCase(size: Int) throws {
    let run = Run(size: size)
    try run.infect(.center)
    let layout = run.status.layout
    let window = PictureWindow(fitting: layout, height: 30, width: 70)
    #expect(window.height <= 30 && window.width <= 70)
    let corner = window.block(row: window.height - 1, column: window.width - 1)
    #expect(corner.contains(Place(row: layout.rows - 1, column: layout.columns - 1)))
    let picture = run.read { $0.picture(of: window) }
    for pixel in Block(rows: 0..<window.height, columns: 0..<window.width).places {
      let hasCase = window.block(row: pixel.row, column: pixel.column).contains(layout.center)
      #expect((picture[pixel.row, pixel.column][.sick] > 0) == hasCase)
    }
  }

  @Test func aHighlightDimsEveryoneElseAndTheIsolatedHaveTheirOwnLook() throws {
    let run = Run(size: 100, rule: Rule().with(.isolate(.always), .chance(.never), .sickFor(9)))
    try run.infect(.center)
    try run.advance(to: 1)
    let layout = run.status.layout
    let window = PictureWindow(fitting: layout, height: 10, width: 10)
    let picture = run.read { $0.picture(of: window, highlighting: [.within(1, of: .isolated)]) }
    let lit = layout.bounds.places.filter { !picture[$0.row, $0.column].isDimmed }
    #expect(lit.count == 9 && lit[4] == layout.center)
    #expect(picture[layout.center.row, layout.center.column].majority == .isolated)
  }

  @Test func scatteredDeathsDoNotOutshineWhereMostDie() throws {
    let run = Run(size: 10_000, rule: Rule().with(.chance(.never), .sickFor(1), .fatality(.always)))
    try run.infect(.chain(.random(.people(80)), [.in(.block(rows: 0..<20, columns: nil))]))
    try run.infect(.chain(.random(.people(30)), [.in(.block(rows: 20..<100, columns: nil))]))
    try run.advance(to: 1)
    let window = PictureWindow(fitting: run.status.layout, height: 28, width: 28)
    let shaded = ShadedPicture(run.read { $0.picture(of: window) })
    let dead = Block(rows: 0..<28, columns: 0..<28).places.filter {
      shaded[$0.row, $0.column] == .dead
    }
    #expect(dead.count { $0.row < 6 } > dead.count { $0.row >= 6 })
  }
}
