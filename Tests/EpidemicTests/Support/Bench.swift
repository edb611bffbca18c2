import Epidemic

/// A grid that a test changes phase by phase, with no journal.
@dynamicMemberLookup
struct Bench {
  private let grid: Grid
  private let workspace: ChangeBuffers

  private let recorder: CaseRecorder?

  init(
    size: Int, seed: UInt64, rule: Rule, lanes: Int = 1, subgroups: Subgroups? = nil,
    records: Bool = false
  ) {
    let layout = GroupLayout(size: size, subgroups: subgroups)
    recorder = records ? CaseRecorder(expecting: 0, in: layout) : nil
    grid = Grid(layout, seed: seed, rule: rule, recorder: recorder)
    workspace = ChangeBuffers(for: grid.reader, lanes: Lanes(count: lanes))
  }

  subscript<Value>(dynamicMember path: KeyPath<GridReader, Value>) -> Value {
    grid.reader[keyPath: path]
  }

  var record: CaseRecord? { recorder?.record(of: grid.reader) }

  subscript(row: Int, column: Int) -> Health? { grid.reader[row, column] }

  @discardableResult
  func apply(_ edit: Edit, number: Int = 0) throws -> EditOutcome {
    let editor = GridEditor(workspace)
    let draws = Draws(seed: grid.reader.seed, .area, at: number)
    let prepared = try editor.prepare(edit, draws: draws, in: grid.reader, monitor: WorkMonitor())
    editor.commit(prepared, to: grid)
    return prepared.outcome
  }

  func setRule(_ rule: Rule) throws { try GridEditor(workspace).setRule(rule, of: grid) }

  /// One slice. Says whether the step is ready.
  func prepareStep() throws -> Bool { try Stepper(workspace).prepare(from: grid.reader) }

  func takeStep() throws {
    while try !prepareStep() {}
    Stepper(workspace).commit(to: grid)
  }
}
