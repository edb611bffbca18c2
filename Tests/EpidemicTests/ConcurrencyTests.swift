import Dispatch
import Epidemic
import Foundation
import RunShorthand
import Runs
import Synchronization
import Testing

@Suite(.serialized) struct ConcurrencyTests {
  private static let size = 250_000
  private static let wholeGroup = PictureWindow(
    top: 0, left: 0, height: 125, width: 125, scale: PictureScale(4))

  @Test(arguments: [
    Rule(),
    Rule().with(
      .travel(Chance(percent: 5)), .chance(Chance(percent: 70)),
      .incubation(1), .sickFor(3), .immuneFor(2),
      .fatality(Chance(percent: 10))),
    Rule().with(
      .isolate(Chance(percent: 20)), .sickFor(4), .durations(.random), .travel(Chance(percent: 5)),
      .scaling(Scaling(.susceptibility, millionths: 500_000, for: "a")),
      .scaling(Scaling(.infectionFactor, millionths: 2_000_000, for: "a"))),
  ])
  func theResultIsTheSameOnAnyNumberOfLanes(rule: Rule) throws {
    let runs = try [1, 2, 7].map { lanes in
      let run = Run(size: Self.size, rule: rule, lanes: lanes)
      try run.apply(Edit(.vaccinate, [.random(.share(Chance(percent: 10)))]))
      try run.apply(Edit(.tag("a"), [.each(Chance(percent: 30))]))
      try run.infect(.random(.people(150)))
      try run.advance(to: 10)
      try run.set(.sickFor(2))
      try run.apply(Edit(.vaccinate, [.within(1, of: .isolated)]))
      try run.apply(Edit(.cure, [.random(.share(Chance(percent: 1)))]))
      try run.advance(to: 20)
      return (status: run.status, cells: run.cells)
    }
    for run in runs.dropFirst() {
      let different = firstDifference(run.cells, runs[0].cells)
      #expect(run.status == runs[0].status && different == nil)
    }
  }

  @Test(arguments: 0..<12)
  func soIsThatOfAnOwnModelThatIsInterrupted(seed: Int) throws {
    var dice = Dice(seed: seed, hasPolicies: true)
    dice.subgroups = []
    let rule = dice.ruleWithAModel(time: seed % 3 == 0 ? .continuous : .steps)
    let edits = (0..<4).map { _ in dice.edit(in: GroupLayout(size: 100_000)) }
    let ends = try [1, 7].map { lanes in
      let grid = Bench(size: 100_000, seed: 1, rule: rule, lanes: lanes)
      try grid.apply(Edit(.infect, [.random(.people(300))]))
      for edit in edits {
        for _ in 1..<lanes where rule.time == .continuous { _ = try grid.prepareStep() }
        try grid.apply(edit)
        try grid.takeStep()
      }
      return (status: grid.status, states: grid.states)
    }
    let different = firstDifference(ends[0].states, ends[1].states)
    #expect(ends[0].status == ends[1].status && different == nil)
  }

  @Test func aSnapshotIsOfOneMoment() throws {
    let rule = Rule().with(.sickFor(4), .immuneFor(3))
    let journal = Journal(GroupLayout(size: Self.size), seed: 1, startingRule: rule)
    let shared = ThreadSafeGrid(Grid(journal))
    let run = Run(journal, in: shared, lanes: Lanes(count: 2))
    let snapshots = Guarded<[Snapshot]>([])
    let readers = DispatchGroup()
    try run.infect(.random(.people(200)))
    try run.advance { grid in
      // From another thread, so that the read lands anywhere in the step.
      readers.enter()
      DispatchQueue.global().async {
        shared.readAsync { grid in
          let snapshot = grid.snapshot(of: [Self.wholeGroup])
          snapshots.withLock { $0.append(snapshot) }
          readers.leave()
        }
      }
      return grid.step < 20
    }
    readers.wait()

    var moments: [Snapshot] = []
    try ReplayableRun(of: run).replay(threads: 1, memoryLimit: .max, monitor: WorkMonitor()) {
      moments.append($0.snapshot(of: [Self.wholeGroup]))
    }
    let agreeing = snapshots.withLock { $0 }.count { seen in
      let moment = moments[seen.status.step]
      return (seen.status, seen.curve, seen.pictures) == (
        moment.status, moment.curve, moment.pictures
      )
    }
    #expect(agreeing == 21)
  }

  @Test func editsThatRaceStepsAreNeverLostAndReplayExactly() throws {
    // Travel makes slices small, so that edits land within steps as well as between them.
    let rule = Rule(infectionFactor: 8).with(
      .travel(Chance(percent: 1)), .sickFor(2), .immuneFor(1))
    let journal = Journal(GroupLayout(size: Self.size), seed: 1, startingRule: rule)
    let shared = ThreadSafeGrid(Grid(journal))
    let run = Run(journal, in: shared, lanes: Lanes(count: 2))
    try run.infect(.random(.people(100)))

    var dice = Dice(seed: 1)
    let places = (0..<24).map { _ in dice.place(in: run.status.layout) }
    for (index, place) in places.enumerated() {
      // As on the screen: another thread interrupts the stepping, and the edit goes in.
      let (monitor, next) = (WorkMonitor(), run.status.step + 2)
      do {
        try run.advance(monitor: monitor) { grid in
          DispatchQueue.global().async { shared.readAsync { _ in monitor.cancel() } }
          return grid.step < next
        }
      } catch EpidemicError.cancelled {}
      let treatment = Treatment.allCases[index % 3]
      let outcome = try run.apply(Edit(treatment, [.circle(place, radius: 6)]))
      let healthy = Area.circle(place, radius: 6).places(in: run.status.layout).count { place in
        run.read { $0[place.row, place.column] } == .healthy
      }
      #expect(healthy == (treatment == .cure ? outcome.found.total : 0))
      if index.isMultiple(of: 2) { try run.advance(to: run.status.step + 1) }
    }

    let replay = Run(run.journal)
    try replay.advance(to: run.status.step)
    let different = firstDifference(replay.cells, run.cells)
    #expect(replay.status == run.status && different == nil)
  }

  @Test func readsRunSideBySideAndEachWriteSignals() {
    let signals = Atomic(0)
    let shared = ThreadSafeGrid(Grid(GroupLayout(size: 100), seed: 1, rule: Rule())) {
      signals.add(1, ordering: .relaxed)
    }
    // A queue that let one read in at a time would trap here.
    let sizes = shared.read { outer in [outer.layout.size, shared.read(\.layout.size)] }
    shared.write { _ in }
    let count = signals.load(ordering: .relaxed)
    #expect(sizes == [100, 100] && count == 1)
  }

  @Test func aWriteExcludesReaders() async {
    let shared = ThreadSafeGrid(Grid(GroupLayout(size: 100), seed: 1, rule: Rule()))
    let seen = await withCheckedContinuation { (done: CheckedContinuation<Int, Never>) in
      shared.write { grid in
        shared.readAsync { done.resume(returning: $0.layout.size) }
        // Gives up the core again and again, so that the read has every chance to begin.
        let returned = DispatchSemaphore(value: 0)
        for _ in 0..<100 {
          Thread.detachNewThread { returned.signal() }
          returned.wait()
        }
        grid = Grid(GroupLayout(size: 400), seed: 1, rule: Rule())
      }
    }
    #expect(seen == 400)
  }
}
