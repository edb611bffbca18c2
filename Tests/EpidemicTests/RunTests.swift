import Epidemic
import RunShorthand
import Runs
import Testing

@Suite struct RunTests {
  private struct Moment: Equatable, CustomTestStringConvertible {
    let cells: [Health?]
    let sample: StepCounts
    let rule: Rule

    init(_ grid: GridReader) { (cells, sample, rule) = (grid.cells, grid.sample, grid.rule) }

    var testDescription: String { "\(sample)" }
  }

  /// Plays a random run, and returns it with the end of each of its steps.
  private func play(seed: Int) throws -> (run: Run, moments: [Moment]) {
    var dice = Dice(seed: seed)
    let run = Run(size: 4_300, seed: UInt64(seed), rule: dice.rule())
    var moments: [Moment] = []
    try run.infect(.random(.people(5)))
    for _ in 0..<30 {
      if dice.oneIn(4) { try run.apply(dice.edit(in: run.status.layout)) }
      if dice.oneIn(5) { try run.set(dice.change()) }
      guard run.status.canChange else { continue }
      moments.append(run.read(Moment.init))
      try run.advance(to: moments.count)
    }
    return (run, moments + [run.read(Moment.init)])
  }

  @Test func replayRewindAndRerunRepeatEveryStep() throws {
    #expect(try (0..<25).count(where: checkGoingBack) >= 15)
  }

  /// Says whether it could check `rerun` too, which a setting that moves to the start would change.
  private func checkGoingBack(seed: Int) throws -> Bool {
    let (run, moments) = try play(seed: seed)
    var replayed: [Moment] = []
    try ReplayableRun(of: run).replay(threads: 2, memoryLimit: .max, monitor: WorkMonitor()) {
      replayed.append(Moment($0))
    }
    #expect(replayed == moments)

    let last = moments.count - 1
    try run.rewind(to: last / 2)
    #expect(run.read(Moment.init) == moments[last / 2])
    try run.advance(to: last)
    #expect(run.read(Moment.init) == moments[last])

    guard try run.rerun() == [] else { return false }
    #expect(run.read(Moment.init) == moments[0])
    try run.advance(to: last)
    #expect(run.read(Moment.init) == moments[last])
    return true
  }

  @Test func undoGoesBackToJustBeforeTheLastEdit() throws {
    let run = Run(size: 2_500)
    try run.infect(.center)
    try run.advance(to: 5)
    let before = run.read(Moment.init)
    let wall = Edit(.vaccinate, [.block(rows: 3..<4, columns: nil)])
    try run.apply(wall)
    try run.advance(to: 9)
    #expect(try run.undo()?.event == .edit(wall))
    #expect(run.read(Moment.init) == before)
    #expect(try run.undo()?.step == 0)
    #expect(run.status.totalCases == 0)
    #expect(try run.undo() == nil)
  }

  @Test func aDragIsUndoneAsOne() throws {
    let run = Run(size: 100)
    for column in 0..<4 {
      try run.apply(Edit(.infect, [.person(Place(row: 0, column: column))]), continuing: column > 1)
    }
    _ = try run.undo()
    #expect(run.status.census[.sick] == 1)
  }

  @Test func resetKeepsTheSettingsAndRerunThenRepeatsTheRunBefore() throws {
    let run = Run(size: 2_500, seed: 9)
    try run.infect(.center)
    try run.advance(to: 3)
    try run.set(.infectionFactor(8))
    try run.advance(to: 8)
    let (ending, curve) = (run.read(Moment.init), run.read { $0.curve })
    run.reset()
    #expect(
      run.status == Status(layout: run.status.layout, seed: Draws.seed(after: 9), rule: ending.rule)
    )
    #expect(run.comparisons.previous?.curve == curve)
    #expect(try run.rerun() == [])
    try run.advance(to: 8)
    #expect(run.read(Moment.init) == ending)
    run.reset(seed: 5)
    #expect(run.status.seed == 5)
  }

  @Test func rerunStartsWithASettingThatNoStepFollowed() throws {
    let run = Run(size: 2_500, seed: 9)
    #expect(try run.rerun() == nil)
    try run.infect(.center)
    try run.finish()
    let change = RuleChange.sickFor(2)
    try run.set(change)
    #expect(try run.rerun(Rerun(seed: .next)) == [.set(change)])
    #expect(run.journal.startingRule.sickFor == 2)
    #expect(
      (run.status.step, run.status.totalCases, run.status.seed) == (0, 1, Draws.seed(after: 9)))
  }

  @Test func aNewEditDropsThePendingOnes() throws {
    let run = Run(size: 2_500)
    try run.infect(.center)
    try run.advance(to: 4)
    try run.apply(Edit(.vaccinate, [.all]))
    try run.rewind(to: 2)
    #expect(run.journal.pendingEdits == 1)
    try run.infect(.random(.people(1)))
    try run.finish()
    #expect(run.status.census[.sick] == 2_500)
  }

  @Test func pendingEditsAndMessagesComeEarlyIfNothingElseCanChange() throws {
    let run = Run(size: 2_500, rule: Rule(infectionFactor: 1))
    try run.infect(.center)
    try run.advance(to: 50)
    try run.commit(.say("All better"))
    try run.apply(Edit(.cure, [.all]))
    try run.set(.infectionFactor(1_000))
    _ = try run.rerun()
    try run.finish()
    #expect(run.status.step < 50 && run.status.census[.healthy] == 2_500)
    #expect(run.takeNotices().first == .message("All better"))
  }
}
