import Epidemic
import RunShorthand
import Runs
import Testing

/// Past 2^32 people, where a 32-bit count or index would wrap.
@Suite(.serialized) struct HugeGroupTests {
  private let size = 9_999_999_990

  @Test func countsAreExact() throws {
    let run = Run(size: size, memoryLimit: 512 << 20)
    try run.apply(Edit(.vaccinate, [.block(rows: 0..<50_000, columns: nil)]))
    let outcome = try run.apply(Edit(.infect, [.all]))
    #expect(outcome.found == Census([.vaccinated: 5_000_000_000, .healthy: 4_999_999_990]))
    #expect(run.status.census == Census([.vaccinated: 5_000_000_000, .sick: 4_999_999_990]))
    #expect(run.status.totalCases == 4_999_999_990)
    let window = PictureWindow(fitting: run.status.layout, height: 4, width: 4)
    let picture = run.read { $0.picture(of: window) }
    #expect((picture[0, 0], picture[3, 3]) == (PixelShares(.vaccinated), PixelShares(.sick)))
  }

  @Test func peopleWhoseNumbersDifferBy2To32SpreadDifferently() throws {
    let run = Run(size: size)
    let layout = run.status.layout
    let places = [5_000_050_000, 5_000_050_000 + 1 << 32].map(layout.place(at:))
    try run.apply(Edit(.infect, places.map(Area.person)))
    try run.advance(to: 10)
    let patterns = places.map { place in
      Block(rows: -10..<11, columns: -10..<11).places.map { offset in
        run.read { $0[place.row + offset.row, place.column + offset.column] }
      }
    }
    #expect(patterns[0] != patterns[1])
    #expect(patterns.joined().count { $0 == .sick } == run.status.census[.sick])
  }

  @Test func randomAreasAndJourneysReachEveryoneAndReplay() throws {
    let rule = Rule().with(.travel(.always), .contacts(.exactly))
    let run = Run(size: size, rule: rule)
    func lastRowsHaveMore(than count: Int) throws -> Bool {
      let rows = [Area.block(rows: 89_984..<100_000, columns: nil)]
      return try run.read { try $0.census(of: rows, monitor: WorkMonitor()) }[.sick] > count
    }
    try run.infect(.random(.people(500)))
    #expect(try lastRowsHaveMore(than: 25))
    try run.advance(to: 1)
    #expect(try lastRowsHaveMore(than: 150))
    let status = run.status
    try run.advance(to: 2)
    try run.rewind(to: 1)
    #expect(run.status == status)
  }
}
