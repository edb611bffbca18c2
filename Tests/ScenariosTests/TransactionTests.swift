import Commands
import Epidemic
import Runs
import Testing

/// Laws 5 to 7, with memory short and commands stopped at random points.
@Suite struct TransactionTests {
  /// All of a run that a user could see, in a group too large to spell out.
  private struct State: Equatable {
    var status: Status
    let picture: Picture
    let plans: [String]

    init(_ desk: Desk) throws {
      status = desk.status
      picture = desk.run.read {
        $0.picture(of: PictureWindow(fitting: $0.layout, height: 40, width: 40))
      }
      plans = try desk.executor.execute(.query(.plans)).replies.flatMap(\.lines).filter {
        $0.first?.isNumber == true && !$0.hasSuffix("pending.")
      }
    }
  }

  private struct Trial {
    let desk: Desk
    var user: RandomUser
    var story: [String] = []

    init(seed: Int) {
      user = RandomUser(seed: seed)
      let room = [30_000, 60_000, 120_000, 250_000][seed % 4]
      desk = Desk(
        size: 200_000, seed: UInt64(seed), memory: Desk(size: 200_000).run.engine.memoryInUse + room
      )
      _ = desk.refusal(of: "infect center")
    }

    /// One in three needs much memory.
    mutating func nextCommand() -> String {
      let costly = user.pick(
        "vaccinate random 30%", "tag a each 20%", "infect random 5%", "set sick-for 9")
      let when = user.pick(
        "", "", "once sick > 0: ", "after 2: ", "every 3: ",
        "by \(desk.run.step + user.roll(3) - 1): ")
      return user.roll(3) == 1 ? when + costly : String(user.command().split(separator: "; ")[0])
    }

    /// Returns what it threw. One in three is stopped, if it lasts long enough.
    mutating func give(_ line: String) -> (any Error)? {
      let report = user.roll(3) == 1 ? user.roll(4) - 1 : .max
      story.append(report == .max ? line : "\(line) (stopped at \(report))")
      desk.monitor = .cancelling(atReport: report)
      defer { desk.monitor = WorkMonitor() }
      do { try desk.type(line) } catch { return error }
      return nil
    }

    /// The same run, by way of its file, with all the memory that it wants.
    func reloaded() throws -> Desk {
      try desk.type("save! a.txt")
      let loaded = Desk(files: desk.files)
      try #require(loaded.refusal(of: "load a.txt") == nil, "\(story)")
      return loaded
    }
  }

  @Test(arguments: 0..<4)
  func aCommandThatIsRefusedOrStoppedChangesNothingButWholeSteps(batch: Int) throws {
    var (stopped, shortOfMemory) = (0, 0)
    for seed in batch * 15..<(batch + 1) * 15 {
      var trial = Trial(seed: seed)
      for _ in 0..<25 {
        let (line, desk) = (trial.nextCommand(), trial.desk)
        let (before, journal) = (try State(desk), desk.run.journal)
        guard let error = trial.give(line) else { continue }
        if error as? EpidemicError == .cancelled {
          stopped += 1
        } else if !(error is Refusal) {
          shortOfMemory += 1
        }
        guard ["step", "finish", "goto"].contains(where: line.hasPrefix) else {
          try #require(
            try State(desk) == before && desk.run.journal == journal, "\(seed): \(trial.story)")
          continue
        }
        let now = desk.run.journal
        try #require(
          (now.past + now.pending).map(\.event) == (journal.past + journal.pending).map(\.event),
          "\(seed): \(trial.story)")
        guard !desk.run.isMidStep else { continue }
        let replay = Run(now)
        try replay.advance(to: desk.run.step, entries: now.past.count)
        try #require(replay.status == desk.status, "\(seed): \(trial.story)")
      }
    }
    #expect(stopped >= 10 && shortOfMemory >= 10, "\(stopped) stopped, \(shortOfMemory) refused")
  }

  @Test(arguments: 0..<4)
  func whateverIsSavedLoads(batch: Int) throws {
    var compared = 0
    for seed in 100 + batch * 15..<100 + (batch + 1) * 15 {
      var trial = Trial(seed: seed)
      for turn in 1...24 {
        let line = trial.nextCommand()
        _ = trial.give(line)
        guard turn.isMultiple(of: 6) else { continue }
        let (loaded, run) = (try trial.reloaded(), trial.desk.run)
        guard !run.isMidStep else { continue }
        compared += 1
        try #require(try State(loaded) == State(trial.desk), "\(seed): \(trial.story)")
      }
    }
    #expect(compared >= 45)
  }

  @Test func savingWarnsOfAStepThatWasStoppedAmongItsEdits() throws {
    var unfinished = 0
    for report in 0..<12 {
      let desk = Desk(size: 200_000)
      try desk.type("infect 5,5; step; vaccinate random 20%; vaccinate random 20%; rerun")
      desk.monitor = .cancelling(atReport: report)
      _ = desk.refusal(of: "step")
      desk.monitor = WorkMonitor()
      let warns = try desk.type("save! a.txt").contains { $0.hasPrefix("Step 1 is not finished") }
      let loaded = Desk(files: desk.files)
      try loaded.type("load a.txt")
      #expect(try warns == (State(loaded) != State(desk)))
      guard warns else { continue }
      unfinished += 1
      try desk.type("step 0")
      #expect(try State(loaded) == State(desk))
    }
    #expect(unfinished > 0)
  }

  @Test(arguments: 0..<4)
  func undoTakesBackOneWholeCommand(batch: Int) throws {
    var undone = 0
    for seed in 200 + batch * 15..<200 + (batch + 1) * 15 {
      var trial = Trial(seed: seed)
      for _ in 0..<25 {
        let (line, desk) = (trial.nextCommand(), trial.desk)
        var before = try State(desk)
        let past = desk.run.journal.past
        let isWhole = desk.run.lastWholeStep == desk.run.step
        let ofTheModel = ["state", "births", "pool", "vector", "model"]
        let others = ["step", "finish", "goto", "rewind", "undo", "re", "by", "say"] + ofTheModel
        let isEntry = !others.contains(where: line.hasPrefix)
        guard trial.give(line) == nil, isWhole, isEntry, desk.run.journal.past != past,
          trial.user.roll(2) == 1,
          trial.give("undo") == nil
        else { continue }
        undone += 1
        // A new edit drops the pending ones, and says so.
        before.status.pendingEdits = desk.status.pendingEdits
        try #require(try State(desk) == before, "\(seed): \(trial.story)")
        try #require(
          desk.run.journal.past.map(\.event) == past.map(\.event), "\(seed): \(trial.story)")
      }
    }
    #expect(undone >= 25)
  }
}
