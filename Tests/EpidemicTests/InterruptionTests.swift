import RunShorthand
import Runs
import Testing

@testable import Epidemic

/// Work that is cancelled, or refused for want of memory, leaves the run whole.
@Suite struct InterruptionTests {
  /// A monitor that cancels its own work at a given report of progress.
  private func monitor(cancellingAt report: Int) -> WorkMonitor {
    let state = Guarded<(reports: Int, monitor: WorkMonitor?)>((0, nil))
    let monitor = WorkMonitor {
      state.withLock {
        $0.reports += 1
        if $0.reports == report { $0.monitor.take()?.cancel() }
      }
    }
    state.withLock { $0.monitor = monitor }
    return monitor
  }

  private func startedRun(rule: Rule = Rule(), memoryLimit: Int = .max) throws -> Run {
    let run = Run(size: 4_000_000, rule: rule, memoryLimit: memoryLimit)
    try run.infect(.center)
    try run.advance(to: 10)
    return run
  }

  private func expectSame(_ run: Run, _ other: Run) {
    let window = PictureWindow(fitting: run.status.layout, height: 250, width: 250)
    let picturesAgree = run.read { $0.picture(of: window) } == other.read { $0.picture(of: window) }
    #expect(run.status == other.status && run.journal == other.journal && picturesAgree)
  }

  @Test(arguments: [Amount.people(7_000), .share(Chance(percent: 30))])
  func aCancelledEditChangesNothing(amount: Amount) throws {
    let run = try startedRun()
    #expect(throws: EpidemicError.cancelled) {
      try run.apply(Edit(.infect, [.all, .random(amount)]), monitor: monitor(cancellingAt: 2))
    }
    expectSame(run, try startedRun())
  }

  @Test func cancelledReplaysChangeNothing() throws {
    let run = try startedRun()
    #expect(throws: EpidemicError.cancelled) {
      try run.rewind(to: 8, monitor: monitor(cancellingAt: 3))
    }
    #expect(throws: EpidemicError.cancelled) {
      let cancelled = WorkMonitor()
      cancelled.cancel()
      _ = try run.rerun(Rerun(seed: .next), monitor: cancelled)
    }
    expectSame(run, try startedRun())
  }

  @Test func cancelledSteppingStopsAtAWholeStepAndCanGoOn() throws {
    let (run, other) = (try startedRun(), try startedRun())
    #expect(throws: EpidemicError.cancelled) {
      try run.advance(to: 30, monitor: monitor(cancellingAt: 5))
    }
    #expect(run.status.step == 14)
    for run in [run, other] { try run.advance(to: 30) }
    expectSame(run, other)
  }

  @Test func anEditPastTheMemoryLimitIsRefused() throws {
    let run = try startedRun(memoryLimit: 600_000)
    let error = #expect(throws: EpidemicError.self) {
      try run.infect(.random(.share(Chance(percent: 30))))
    }
    #expect(error != .cancelled)
    expectSame(run, try startedRun())
  }

  @Test(arguments: 0..<54)
  func theLimitIsNeverPassedAndARefusalLosesNothing(seed: Int) throws {
    let hasModel = seed >= 30
    var dice = Dice(seed: seed, hasPolicies: hasModel)
    let rule =
      hasModel ? dice.ruleWithAModel(time: seed % 3 == 0 ? .continuous : .steps) : dice.rule()
    let run = Run(size: hasModel ? 60_000 : 500_000, rule: rule)
    let unlimited = Run(run.journal)
    var limit = run.engine.memoryInUse
    // Raises the limit a little at each refusal, so that the work is refused at every stage.
    func perform(_ work: (Run) throws -> Void) throws {
      try work(unlimited)
      let before = run.status
      while true {
        run.engine.limit.bytes = limit
        do {
          try work(run)
          break
        } catch EpidemicError.outOfMemory(let needed) {
          try #require(needed > limit && run.status == before)
          limit = needed
        }
      }
      #expect(run.engine.memoryInUse <= limit, "\(run.status.rule)")
    }
    try perform { try $0.infect(.center) }
    for _ in 0..<(hasModel ? 8 : 20) {
      let (edit, change, next) = (
        dice.edit(in: run.status.layout), dice.change(to: run.status.rule), run.status.step + 1
      )
      if dice.oneIn(hasModel ? 2 : 6) { try perform { try $0.apply(edit) } }
      if dice.oneIn(4) { try perform { try $0.set(change) } }
      try perform { try $0.advance(to: next) }
    }
    expectSame(run, unlimited)
  }

  /// With no one sick and everyone healthy, a newborn can still be something else.
  @Test func noStepIsLeaptOverInWhichABirthCouldChangeSomeone() throws {
    let births = RuleChange.model(.births([Share("vaccinated", .always)]))
    let ends = try [1, 400].map { stride in
      let run = Run(size: 10, rule: Rule().with(.lifespan(500), births))
      try run.commit(.plan(Plan(.at(400), .edit(Edit(.infect, [.center])))))
      while run.step < 400 { try run.advance(to: run.step + stride) }
      return run.cells
    }
    #expect(ends[0] == ends[1] && ends[0].contains(.vaccinated))
  }

  @Test func aStepOfTimersAloneCanBeAbandonedForAnEdit() throws {
    func makeGrid() throws -> Bench {
      let grid = Bench(size: 4_000_000, seed: 1, rule: Rule().with(.sickFor(1)))
      try grid.apply(Edit(.infect, [.all]))
      return grid
    }
    let (grid, other) = (try makeGrid(), try makeGrid())
    #expect(try grid.prepareStep())
    for grid in [grid, other] {
      try grid.apply(Edit(.cure, [.center]))
      try grid.takeStep()
    }
    #expect(grid.status == other.status)
  }
}
