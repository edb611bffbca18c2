import Epidemic
import RunShorthand
import Runs
import Testing

@Suite struct CheckpointTests {
  private func expectSame(_ one: Run, _ two: Run, _ comment: Comment) throws {
    try #require(firstDifference(one.cells, two.cells) == nil, comment)
    try #require(one.status == two.status && one.journal.past == two.journal.past, comment)
    try #require(one.journal.pending == two.journal.pending, comment)
    try #require(one.read(\.curve) == two.read(\.curve), comment)
    try #require(one.read(\.marks) == two.read(\.marks), comment)
    try #require(one.plans == two.plans, comment)
    let whole = PictureWindow(fitting: one.status.layout, height: 1, width: 1)
    try #require(one.read { $0.picture(of: whole) } == two.read { $0.picture(of: whole) }, comment)
  }

  @Test(arguments: 0..<12)
  func goingBackThroughCheckpointsIsAReplayFromTheStart(batch: Int) throws {
    var checkpoints = 0
    for seed in batch * 12..<(batch + 1) * 12 {
      var dice = Dice(seed: seed, hasPolicies: true)
      let hasModel = batch >= 8
      let size = seed % 24 == 0 && !hasModel ? 280_000 : dice.pick([100, 900, 4_300])
      if hasModel { dice.subgroups = [] }
      let rule =
        hasModel ? dice.ruleWithAModel(time: seed % 3 == 0 ? .continuous : .steps) : dice.rule()
      let runs = (0..<2).map { _ in Run(size: size, seed: UInt64(seed), rule: rule) }
      runs[0].keepCheckpoints(.always)
      for run in runs { try run.infect(.random(.people(3))) }
      for turn in 0..<(size > 5_000 ? 16 : 50) {
        let (choice, steps) = (dice.roll(0...14), dice.roll(1...6))
        let event = dice.event(in: runs[0].status.layout, plans: runs[0].plans.items.count)
        for run in runs {
          switch choice {
          case 0...3: try run.carryOut(event)
          case 4: try run.schedule(Journal.Entry(event, at: run.step + steps, isFollowed: true))
          case 5: try run.commit(.say("Look"))
          case 6, 7: try run.rewind(to: max(0, run.step - steps))
          case 8: _ = try run.undo()
          case 9, 10: try run.go(to: run.step + steps)
          case 11 where steps == 1: _ = try run.rerun()
          default: try run.advance(to: run.step + steps)
          }
        }
        try expectSame(runs[0], runs[1], "seed \(seed), turn \(turn), choice \(choice)")
      }
      checkpoints += runs[0].checkpoints?.count ?? 0
    }
    #expect(checkpoints > 50)
  }

  @Test func aSettingDoesNotBringBackThoseWhoWereMovedThroughAStayOf0() throws {
    let run = Run(size: 100)
    try run.apply(Edit(.move("exposed"), [.random(.people(10))]))
    try run.set(.incubation(3))
    let replay = Run(run.journal)
    try replay.advance(to: 0)
    #expect(run.status.census[.sick] == 10 && replay.cells == run.cells)
  }

  @Test func aRewindTakesNoMoreStepsThanLieSinceTheLastCheckpoint() throws {
    let run = Run(size: 10_000)
    run.keepCheckpoints(.always)
    try run.infect(.center)
    try run.advance(to: 40)
    // Any step that was taken would stop.
    let stopped = WorkMonitor()
    stopped.cancel()
    try run.rewind(to: 25, monitor: stopped)
    try run.go(to: 39, monitor: stopped)
    #expect(run.step == 39 && run.comparisons.ahead.last?.step == 40)
  }

  @Test func tilesThatDoNotChangeAreShared() throws {
    let run = Run(size: 4_000_000)
    run.keepCheckpoints(.always)
    try run.apply(Edit(.vaccinate, [.random(.share(Chance(percent: 10)))]))
    let first = try #require(run.checkpoints?.byteCount)
    try run.infect(.circle(run.status.layout.center, radius: 2))
    try run.advance(to: 10)
    #expect(run.checkpoints?.count == 12 && run.checkpoints?.byteCount ?? 0 < 2 * first)
  }

  @Test func theyGiveWayWhenMemoryIsShort() throws {
    let ends = try [false, true].map { keepsCheckpoints in
      let run = Run(size: 9_000_000, memoryLimit: 6 << 20)
      if keepsCheckpoints { run.keepCheckpoints(.always) }
      try run.infect(.random(.people(40)))
      try run.advance(to: 60)
      #expect(run.checkpoints?.count ?? 9 > 1)
      try run.apply(Edit(.vaccinate, [.random(.share(Chance(percent: 10)))]))
      #expect(run.engine.memoryInUse + (run.checkpoints?.byteCount ?? 0) <= 6 << 20)
      try run.rewind(to: 30)
      return run.status
    }
    #expect(ends[0] == ends[1])
  }
}
