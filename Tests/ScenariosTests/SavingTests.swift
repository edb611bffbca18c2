import Commands
import Epidemic
import Platform
import Scenarios
import Testing

@Suite struct SavingTests {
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

  @Test func whatIsPendingIsSavedWithItsOwnSteps() throws {
    let original = Desk(size: 10_000)
    try original.type("infect center; step 10; infect random 50; step 10; say Now; vaccinate all")
    try original.type("rewind 20; set sick-for 1; set chance 50%; save a.txt; finish")
    let loaded = Desk(files: original.files)
    #expect(try loaded.type("load a.txt; finish").contains("Now"))
    #expect([original, loaded].map(\.status.totalCases) == [217, 217])
    let text = try #require(original.files["a.txt"])
    #expect(text.contains("format 4\n"))
    #expect(text.hasSuffix("by 10: infect random 50\nby 20: say Now\nby 20: vaccinate all\n"))
  }

  @Test func loadingSimulatesNoFuture() throws {
    let original = Desk(size: 1_000_000_000, memory: 104 << 20)
    try original.type("infect center; step 300; vaccinate 1,1; rerun; set travel 10%; save a.txt")
    let loaded = Desk(files: original.files, memory: 104 << 20)
    #expect(try loaded.type("load a.txt") == ["Loaded a.txt at step 0. 1 edit is pending."])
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
        format 4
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

  @Test func aNameThatSuggestsAnExportIsRefused() throws {
    let desk = Desk()
    desk.files["x.csv"] = "precious"
    #expect(desk.refusal(of: "save! x.csv")?.hasSuffix("use 'export'.") == true)
    #expect(desk.files.texts == ["x.csv": "precious"])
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
    for desk in [first, second] {
      AutosaveStore(for: desk.scenarios).keep(SavedRun(desk.run, period: .standard))
    }
    #expect(try second.type("load LAST") == ["Loaded the last run at step 2."])
    #expect(second.moment == first.moment)
  }
}
