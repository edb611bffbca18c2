import Epidemic
import Runs
import Testing

extension Run {
  func carryOut(_ event: Journal.Event) throws {
    switch event {
    case .edit(let edit): try apply(edit)
    case .set(let change): try set(change)
    default: try commit(event)
    }
  }
}

extension Dice {
  mutating func event(in layout: GroupLayout, plans: Int) -> Journal.Event {
    switch roll(0...6) {
    case 0, 1: .edit(edit(in: layout))
    case 2: .set(change())
    case 3 where plans > 0: .cancel(roll(1...plans))
    default: .plan(plan(in: layout))
    }
  }
}

@Suite struct PlanTests {
  @Test(arguments: 0..<9)
  func plansAgreeWithTheSlowModel(batch: Int) throws {
    var firings = 0
    for seed in batch * 16..<(batch + 1) * 16 {
      var dice = Dice(seed: seed, hasPolicies: true)
      let hasModel = batch >= 6
      let size = hasModel ? 100 : seed % 48 == 0 ? 80_000 : dice.pick([100, 900, 4_300])
      let rule =
        hasModel ? dice.ruleWithAModel(time: seed % 4 == 0 ? .continuous : .steps) : dice.rule()
      let run = Run(size: size, seed: UInt64(seed), rule: rule, lanes: 1 + seed % 4)
      var slow = ReferencePlans(ReferenceModel(size: size, seed: UInt64(seed), rule: rule))
      var events = [Journal.Event.edit(Edit(.infect, [.random(.people(3))]))]
      for _ in 0..<30 {
        if events.isEmpty, dice.oneIn(3) {
          events = [dice.event(in: slow.model.layout, plans: slow.planCount)]
        }
        if let event = events.popLast() {
          try run.carryOut(event)
          slow.add(event)
        } else if slow.canChange {
          try run.advance(to: run.step + 1)
          slow.takeStep()
        }
        let different = firstDifference(run.cells, slow.model.people.map { $0.health })
        try #require(different == nil && run.status.census == slow.model.census, "\(seed)")
        try #require(run.status.canChange == slow.canChange, "\(seed)")
        try #require(run.status.rule == slow.model.rule, "\(seed)")
      }
      firings += slow.firings
    }
    #expect(firings > 30)
  }

  @Test func idleStepsTakenInOneLeapLeaveTheSameRecord() throws {
    let runs = try [1, Int.max].map { stride in
      let run = Run(size: 100, rule: Rule().with(.sickFor(2), .capacity(.people(0))))
      try run.commit(.plan(Plan(.every(1_700, from: 3, to: 6_000), .edit(Edit(.cure, [.all])))))
      try run.commit(.plan(Plan(.at(3_500), .set(.sickFor(nil)))))
      try run.commit(
        .plan(Plan(.every(1_700, from: 9, to: 6_000), .edit(Edit(.infect, [.center])))))
      var asked = 0
      while run.status.canChange {
        try run.advance(to: stride == 1 ? run.step + 1 : .max) { _ in
          asked += 1
          return true
        }
      }
      return (status: run.status, curve: run.read(\.curve), asked: asked)
    }
    #expect(runs[0].status == runs[1].status && runs[0].curve == runs[1].curve)
    #expect(runs[0].asked > 5_000 && runs[1].asked < 200)
  }

  @Test func delaysAndNoticesHaveLimits() throws {
    let run = Run(size: 4)
    try run.commit(.plan(Plan(.every(1, from: nil, to: 12_000), delay: 20_000, .say("Late"))))
    try run.finish()
    let notices = run.takeNotices()
    #expect(notices.first == .tooManyDelays(plan: 1, step: ActivePlans.mostDelays + 1))
    #expect(notices.count == 1_002 && notices.last == .leftOut(ActivePlans.mostDelays - 1_000))
  }

  @Test func aFiringThatDoesNotFitLeavesItsStepUnfinishedUntilItIsCancelled() throws {
    let run = Run(size: 400_000_000, memoryLimit: 40 << 20)
    try run.infect(.center)
    let half = Edit(.vaccinate, [.random(.share(Chance(percent: 50)))])
    try run.commit(.plan(Plan(.at(3), .edit(half))))
    #expect(throws: PlanRefusal.self) { try run.advance(to: 5) }
    #expect(run.lastWholeStep == 2 && run.status.census[.vaccinated] == 0)
    #expect(throws: PlanRefusal.self) { try run.commit(.plan(Plan(.at(4), .edit(half)))) }
    #expect(run.journal.planIDs.count == 1)
    try run.commit(.cancel(1))
    try run.advance(to: 5)
    #expect(run.step == 5)
  }
}
