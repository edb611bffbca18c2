/// The table of states with each state's people, as plain values for hot loops.
final class StateSets {
  struct Row: BitwiseCopyable {
    let number: Int
    let look: Health
    /// For a built-in state, with those of any own state that has its look.
    let people: PeopleSet
    let isOwn: Bool
    let isShared: Bool
    let catches: Double
    let spreads: Double
    let stay: StateDuration?
    let passesItOn: Bool
    /// The sum over its leaks.
    let leakRate: Double
    fileprivate let firstLeak: Int
    fileprivate let leakCount: Int
    fileprivate let firstExit: Int
    fileprivate let exitCount: Int

    var exits: Range<Int> { firstExit..<firstExit + exitCount }
    var leaks: Range<Int> { firstLeak..<firstLeak + leakCount }
    /// Its place among the own states.
    var ownNumber: Int { number &- Health.dead.rawValue &- 1 }
  }

  /// Valid for as long as its `StateSets` is.
  struct Cells {
    fileprivate let rows: ZeroedBuffer<Row>.Cells
    let exits: ZeroedBuffer<StateTable.Exit>.Cells
    let leaks: ZeroedBuffer<StateTable.Leak>.Cells
    let numbers: Range<Int>

    @inline(__always) subscript(number: Int) -> Row { rows[number] }
    @inline(__always) subscript(look: Health) -> Row { rows[look.rawValue] }

    /// Those of some people who are in a state.
    @inline(__always)
    func members(of row: Row, among some: BitmapView, in tile: Tile) -> Bitmap {
      var members = some.copy
      narrow(&members, to: row, in: tile)
      return members
    }

    /// The same in place, which saves copies.
    @inline(__always)
    func narrow(_ some: inout Bitmap, to row: Row, in tile: Tile) {
      some.formIntersection(row.people.view(of: tile))
      guard row.isShared else { return }
      for number in numbers where rows[number].isOwn && rows[number].look == row.look {
        some.subtract(rows[number].people.view(of: tile))
      }
    }

    /// Own states come last, and so are found first.
    func row(at place: Place) -> Row {
      rows[numbers.last { rows[$0].people.contains(place) } ?? 0]
    }
  }

  let table: StateTable
  let spreadsPlainly: Bool
  let catchesPlainly: Bool
  let hasLeaks: Bool
  let mostCatching: Double
  private let rows: ZeroedBuffer<Row>
  private let exits: ZeroedBuffer<StateTable.Exit>
  private let leaks: ZeroedBuffer<StateTable.Leak>

  init(_ table: StateTable, in planes: Planes) {
    self.table = table
    spreadsPlainly = table.spreadsPlainly
    catchesPlainly = table.catchesPlainly
    exits = ZeroedBuffer(table.exits.flatMap { $0 })
    leaks = ZeroedBuffer(table.leaks.flatMap { $0 })
    hasLeaks = table.leaks.contains { !$0.isEmpty }
    mostCatching = table.mostCatching
    let leakRates = table.leakRates
    rows = ZeroedBuffer(
      table.rows.enumerated().map { number, state in
        let isOwn = number >= Health.allCases.count
        return Row(
          number: number, look: state.look,
          people: isOwn ? planes.use(.ownState(state.name)) : planes[.look(state.look)],
          isOwn: isOwn, isShared: !isOwn && table.own.contains { $0.look == state.look },
          catches: state.catches, spreads: state.spreads, stay: table.stays[number],
          passesItOn: table.passesItOn(number), leakRate: leakRates[number],
          firstLeak: table.leaks[..<number].reduce(0) { $0 + $1.count },
          leakCount: table.leaks[number].count,
          firstExit: table.exits[..<number].reduce(0) { $0 + $1.count },
          exitCount: table.exits[number].count)
      })
  }

  var cells: Cells {
    @inline(__always) get {
      Cells(rows: rows.cells, exits: exits.cells, leaks: leaks.cells, numbers: 0..<rows.count)
    }
  }

  var all: [Row] { (0..<rows.count).map { rows[$0] } }
}
