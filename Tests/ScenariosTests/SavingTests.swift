import Commands
import Epidemic
import Platform
import Scenarios
import Testing

@Suite struct SavingTests {
  @Test(arguments: 0..<4)
  func anyRunLoadsAndPlaysTheSame(batch: Int) throws {
    for seed in batch * 60..<(batch + 1) * 60 {
      var user = RandomUser(seed: seed)
      let original = Desk(size: seed % 20 == 0 ? 5_000 : 95, seed: UInt64(seed))
      let typed = (0..<5 + seed % 30).map { _ in user.command() }
      for line in typed { _ = original.refusal(of: line) }
      try original.type("cure 1,1; step \(seed % 3); save a.txt")
      let story = Comment(rawValue: "\(seed): " + typed.joined(separator: "; "))

      let (loaded, played) = (Desk(files: original.files), Desk(files: original.files))
      try loaded.type("load a.txt")
      try #require(loaded.moment == original.moment, story)
      try #require(loaded.run.read(\.curve) == original.run.read(\.curve), story)
      try played.type("play a.txt")
      #expect(played.status.step == 0)
      try played.type("step \(original.status.step)")
      try #require(played.moment == original.moment, story)

      for desk in [original, loaded, played] { try desk.type("infect random 2; finish 60") }
      try #require(loaded.moment == original.moment && played.moment == original.moment, story)
    }
  }

  @Test func playThenFinishEndsAsTheOriginalDid() throws {
    let original = Desk()
    try original.type(
      "set sick-for 2; infect 1,1; finish; cure all; infect random 3; step 2; set factor 1; finish")
    let played = Desk(files: original.files)
    try original.type("save a.txt")
    try played.type("play a.txt; finish")
    #expect(played.moment == original.moment && !played.status.canChange)
  }

  @Test(arguments: ["rewind 7", "rewind 9", "rerun", "rerun new; step 2"])
  func pendingEditsAreSavedToo(goingBack: String) throws {
    let original = Desk(size: 2_500)
    try original.type("infect 5,5; step 5; vaccinate row 20; step 4; set chance 50%; step 3")
    try original.type(goingBack + "; save a.txt")
    let loaded = Desk(files: original.files)
    try loaded.type("load a.txt")
    #expect(loaded.run.journal.pendingEdits == original.run.journal.pendingEdits)
    for next in ["step 0", "finish", "rerun; finish"] {
      for desk in [original, loaded] { try desk.type(next) }
      #expect(loaded.moment == original.moment)
    }
  }

  @Test func playKnowsThatStepsFollowedTheLastSetting() throws {
    let played = Desk(file: "seed 1\ninfect 1,1\nstep 2\nset chance 10%\nfinish")
    try played.type("play a.txt; rerun")
    #expect(played.status.rule.chance == .always)
  }

  @Test func aSavedFileIsShortAndReadable() throws {
    let desk = Desk(seed: 42)
    try desk.type("set sick-for 9; infect 2,3 to 5,8; step; step 2; say It's ${5}; set travel .01")
    try desk.type("save a.txt")
    #expect(
      desk.files.texts["a.txt"] == """
        # A Contagion run. 'load' restores its end, and 'play' shows it from the start.
        format 1
        group-size 100
        seed 42
        set period 1 s
        set infection-factor 3
        set sick-for 9
        infect 2-5,3-8
        step 3
        say "It's $${5}"
        set travel 1%

        """)
  }

  @Test func writesOverAFileOnlyWhenForced() throws {
    let desk = Desk(file: "precious")
    #expect(throws: FileProblem.exists("a.txt")) { try desk.type("save a.txt") }
    #expect(desk.files.texts["a.txt"] == "precious")
    #expect(try desk.type("save! a.txt") == ["Saved the run up to step 0 in a.txt."])
  }

  @Test func loadLastRestoresTheLastRunInWhichSomethingWasDone() throws {
    let first = Desk()
    let second = Desk(files: first.files)
    #expect(
      second.refusal(of: "load last")
        == "No run has been kept yet. A run is kept when its simulation ends.")
    try first.type("infect 5,5; step 2")
    for desk in [first, second] { desk.shelf.keepAsLast(desk.run, period: .standard) }
    #expect(try second.type("load LAST") == ["Loaded the last run at step 2."])
    #expect(second.moment == first.moment)
  }
}
