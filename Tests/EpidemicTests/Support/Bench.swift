@testable import Epidemic

/// A grid that a test changes phase by phase, with no journal.
@dynamicMemberLookup
struct Bench {
  private let grid: Grid
  private let changer: any WorldChanger
  private let recorder: CaseRecorder?

  init(
    size: Int, seed: UInt64, rule: Rule, lanes: Int = 1, subgroups: Subgroups? = nil,
    records: Bool = false
  ) {
    let layout = GroupLayout(size: size, subgroups: subgroups)
    recorder = records ? CaseRecorder(expecting: 0, in: layout) : nil
    grid = Grid(layout, seed: seed, rule: rule, recorder: recorder)
    changer = grid.world.makeChanger(
      lanes: Lanes(count: lanes), limit: MemoryLimit(bytes: .max, share: MemoryShare()))
  }

  subscript<Value>(dynamicMember path: KeyPath<GridReader, Value>) -> Value {
    grid.reader[keyPath: path]
  }

  /// Everyone's state by its number, in the order of `cells`.
  var states: [Int] {
    guard let people = grid.world.places else { return [] }
    return (0..<grid.layout.size).map {
      people.states.cells.row(at: grid.layout.place(ofPerson: $0)).number
    }
  }

  var spreaders: Int { grid.figures.spreaders }
  var record: CaseRecord? { recorder?.record(of: grid.reader) }

  subscript(row: Int, column: Int) -> Health? { grid.reader[row, column] }

  @discardableResult
  func apply(_ edit: Edit, number: Int = 0) throws -> EditOutcome {
    let draws = Draws(seed: grid.reader.seed, .area, at: number)
    return grid.commit(edit, by: try changer.prepare(edit, draws: draws, monitor: WorkMonitor()))
  }

  func setRule(_ rule: Rule) throws { try grid.setRule(rule, through: changer) }

  /// One slice. Says whether the step is ready.
  func prepareStep() throws -> Bool { try changer.prepareStep(monitor: WorkMonitor()) }

  func takeStep() throws {
    while try !prepareStep() {}
    grid.commitStep(of: changer)
  }
}
