import Commands
import TestSupport
import Testing

@testable import Simulation

@Suite struct ScheduleTests {
  /// A schedule in which the first command of the first line has run long.
  private func longSchedule(_ arrivals: [String]) -> Schedule {
    var schedule = Schedule()
    schedule.isOpen = true
    for line in arrivals { schedule.add(lines: [line]) }
    _ = schedule.next()
    schedule.first.map { schedule.markLong($0) }
    return schedule
  }

  @Test(arguments: [
    ("cure all", "infect random 50%", false), ("infect 1,1", "infect random 50%", true),
    ("set chance 5%", "infect all", false), ("infect 1,1", "load a", false),
    ("cure all", "finish", true), ("cure all", "wait", true), ("status", "rewind", true),
    ("cure all", "wait; status; undo", false), ("set period 2", "play a", false),
    ("set period 2", "finish", true), ("set period 2", "finish; set period 1", false),
    ("zoom in", "play a", false), ("undo", "finish", false),
  ])
  func aCommandCutsInOnlyIfItSpoilsNoEarlierOne(later: String, earlier: String, cutsIn: Bool) {
    var schedule = longSchedule([earlier, later])
    #expect((schedule.next()?.cutsIn == true) == cutsIn)
  }

  @Test func nothingCutsInBeforeTheFirstHasRunLong() {
    var schedule = Schedule()
    schedule.isOpen = true
    for line in ["finish", "status", "pause"] { schedule.add(lines: [line]) }
    #expect(schedule.next() != nil)
    #expect(schedule.next() == nil)
  }

  @Test func aCancellingCommandGivesUpAllBeforeIt() throws {
    var schedule = longSchedule(["finish; undo", "step", "pause", "step 2"])
    let start = try #require(
      schedule.next() as (item: QueuedCommand, cutsIn: Bool, cancelled: Schedule.Cancelled)?)
    #expect(start.cancelled.begun.count == 1 && start.cancelled.dropped == 2 && !start.cutsIn)
    #expect(schedule.unread == ["step 2"])
  }

  @Test func whatIsLeftOverIsKeptAsItWasTyped() {
    var schedule = Schedule()
    schedule.isOpen = true
    schedule.add(lines: ["back; 30; 2", "", "1,5 # T"])
    _ = schedule.next()
    #expect(schedule.unread == ["30; 2", "", "1,5 # T"])
  }

  /// The third law, however commands are spread over lines and pastes, and whenever each ends.
  @Test(arguments: 0..<8)
  func commandsThatWaitKeepTheirOrderAndNoneIsSpoiled(batch: Int) throws {
    let commands = [
      "infect 1,1", "cure all", "set chance 5%", "say x", "by 3: cure all", "step", "finish",
      "wait", "rewind", "undo", "rerun", "save a", "load a", "resume", "status", "set period 2",
    ]
    /// Stated apart from `SchedulingRule`: whether running `later` first would change what `earlier` means.
    func spoils(_ later: String, _ earlier: String) -> Bool {
      let edits = commands[0...4]
      if later == "set period 2" { return [later, "load a"].contains(earlier) }
      guard edits.contains(later) else { return false }
      if ["rewind", "undo", "rerun", "load a"].contains(earlier) { return true }
      return edits.contains(earlier) && earlier != later && earlier != "say x"
    }
    for seed in batch * 50..<(batch + 1) * 50 {
      var random = SeededRandom(seed: UInt64(seed))
      var schedule = Schedule()
      schedule.isOpen = true
      var typed: [String] = []
      var ended: [(id: Int, text: String, waits: Bool)] = []
      while typed.count < 20 || !schedule.isEmpty {
        if typed.count < 20, Bool.random(using: &random) {
          let more = Array(
            commands.shuffled(using: &random).prefix(.random(in: 1...3, using: &random)))
          let lines = Bool.random(using: &random) ? more : [more.joined(separator: ";")]
          schedule.add(lines: lines, joining: Bool.random(using: &random))
          typed += more
        } else if let item = schedule.begun.randomElement(using: &random),
          let source = item.source
        {
          let text = String(source.text.split(separator: ";")[source.position])
          ended.append((item.id, text, item.scheduling.turn == .waits))
          schedule.end(item)
        }
        if Bool.random(using: &random), let first = schedule.first { schedule.markLong(first) }
        while schedule.next() != nil {}
      }
      try #require(ended.sorted { $0.id < $1.id }.map(\.text) == typed)
      let waiters = ended.filter(\.waits).map(\.id)
      try #require(waiters == waiters.sorted(), "\(seed)")
      for (index, first) in ended.enumerated() {
        let overtaken = ended[index...].filter { $0.id < first.id }
        try #require(!overtaken.contains { spoils(first.text, $0.text) }, "\(seed): \(first.text)")
      }
    }
  }
}
