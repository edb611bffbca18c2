import Commands
import Scenarios
import Scripting
import Testing

@testable import Epidemic

@Suite struct ExecutorTests {
  /// Each line's last reply, in a group of 100 with seed 1.
  @Test(arguments: [
    ("infect 5,5", "Infected 1 person at 5,5."), ("infect center", "Infected 1 person at 6,6."),
    ("vaccinate row 1 col 1", "Vaccinated 19 people."),
    (
      "infect 1,1; vaccinate 1,2-3; infect row 1",
      "Infected 7 people. Skipped 1 already sick and 2 vaccinated."
    ),
    ("infect 1,1; cure 1,1-3", "Cured 1 person. Skipped 2 already healthy."),
    ("infect 9-20,1", "Infected 2 people. The area was clipped: part of it is outside the group."),
    ("infect random 2.5%", "Infected 3 people."),
    ("infect random 105", "Infected 100 people. There were 5 fewer than you asked for."),
    ("set chance .5", "Set chance 50%."), ("set defaults", "Restored the default settings."),
    ("step", "No one is sick yet. Try 'infect center'."), ("infect 1,1; step 2", "Took 2 steps."),
    ("infect all; finish", "The outbreak is over. Try 'rerun' or 'reset'."),
    ("set contacts exactly; set factor 8; infect 1,1; step 50", "Took 9 steps."),
    ("reset 7", "Everyone is healthy again. The seed is 7."),
    (
      "infect 1,1; step; set chance 3%; reset 7",
      "Everyone is healthy again. The seed is 7. Carried over from mid-run: chance 3%."
    ),
    ("by 5: infect 1,1", "'infect 1,1' is pending for step 5."),
    ("infect 1,1; step 2; by 2: cure 1,1", "Did 'cure 1,1'."),
    ("infect 1,1; step; rerun", "Running again from step 0 with seed 1."),
    (
      "infect 1,1; step; set travel 1%; rerun",
      "Running again from step 0 with seed 1. Now a starting setting: travel 1%."
    ),
    (
      "set infection-factor 10; set mixing well-mixed; set sick-for 5; set r0 2; infect 1,1; step; rerun sick-for=1",
      "Running again from step 0 with seed 1. Now a starting setting: sick-for 1. To keep r0 2, chance is 20%. It was 4%."
    ),
    (
      "set sick-for 5; set r0 2; infect 1,1; step; rerun chance=5%",
      "Running again from step 0 with seed 1. Now a starting setting: chance 5%. That turns r0 off."
    ),
    ("set travel 1%; set defaults", "Restored the default settings: travel 0%."),
    ("rewind", "This is step 0 already."),
    ("infect 1,1; step 3; infect 9,9; rewind 2", "Back at step 1. 1 edit is pending."),
    (
      "infect 1,1; step 3; infect 9,9; rewind 9; infect 5,5",
      "Infected 1 person at 5,5. Dropped 1 pending edit."
    ),
    ("infect 1,1; step 3; cure row 2; step; undo", "Undid 'cure 2,*' at step 3."),
    ("say Look here.", "Look here."),
    (
      "infect 1,1; step 3; infect 9,9; rewind; save a.txt",
      "Saved the run up to step 2 in a.txt."
    ),
  ])
  func replies(line: String, reply: String) throws {
    #expect(try Desk().type(line).last == reply)
  }

  @Test(arguments: [
    ("infect 1,1 11,1", "11,1 is outside the group. Use rows 1-10 and columns 1-10."),
    ("rerun", "There is no run to repeat yet. Try 'infect center'."),
    ("undo", "There is no edit to undo. 'rewind' goes back by steps."),
  ])
  func refusesAndChangesNothing(line: String, message: String) {
    let desk = Desk()
    #expect(desk.refusal(of: line) == message)
    #expect(desk.moment == Desk().moment && desk.run.journal == Desk().run.journal)
  }

  @Test func anEndlessOutbreakStopsAtTheDefaultLimit() throws {
    let desk = Desk()
    #expect(
      try desk.type("set sick-for 9; set immune-for 0; infect row 5; finish").last
        == "Stopped at the default limit of 10,000 steps, as this outbreak can go on for ever. "
        + "Use 'finish N' for more.")
    #expect(try desk.type("finish 10001") == ["Took 10,001 steps."])
  }

  @Test func aDragIsAnsweredAndUndoneAsOne() throws {
    let desk = Desk()
    let replies = try ["1,1", "line 1,1 1,4"].enumerated().flatMap { index, text in
      let edit = Edit(.infect, try AreaParser.parse(text))
      return try desk.executor.apply(edit, continuing: index > 0, monitor: WorkMonitor()).lines
    }
    #expect(replies == ["Infected 1 person at 1,1.", "Infected 4 people."])
    try desk.type("undo")
    #expect(desk.moment == Desk().moment)
  }

  @Test func statusAndSummaryGiveTheFigures() throws {
    let desk = Desk()
    try desk.type("set sick-for 2; set fatality 1; vaccinate row 2; infect row 1")
    #expect(
      desk.status.line(isPaused: true)
        == "step=0 state=paused seed=1 healthy=80 exposed=0 sick=10 recovered=0 vaccinated=10 "
        + "dead=0 isolated=0 new_cases=10 total_cases=10 onsets=10 new_dead=0 total_dead=0 "
        + "peak_sick=10 peak_step=0 took_off=1")
    #expect(desk.status.summary(comparedWith: nil) == [])
    try desk.type("finish; rerun; finish")
    #expect(
      desk.status.summary(comparedWith: desk.run.comparisons.previous) == [
        "Over after 2 steps", "peak 10 at step 0", "10% ever infected", "10 deaths",
        "previous peak 10 at step 0",
      ])
  }

  @Test func aNewSettingDoesNotRescaleR() throws {
    let desk = Desk(size: 10_000)
    try desk.type("set sick-for 3; infect center; step 5")
    let estimate = try #require(desk.status.reproductionNumber)
    try desk.type("set sick-for 30")
    #expect(desk.status.reproductionNumber == estimate)
  }

  @Test func thePeakIsTheMostWhoWereEverSickAtOnce() throws {
    let desk = Desk(size: 10_000)
    try desk.type("infect center; step 5")
    let sick = desk.status.census[.sick]
    try desk.type("cure all")
    #expect(desk.status.peak == History.Peak(sick: sick, step: 5))
  }

  @Test func showPrintsRulersAndOnlyRealPeople() throws {
    let desk = Desk(size: 7)
    try desk.type("infect 2,2; vaccinate 1,3")
    #expect(
      desk.run.read { TextGrid.lines(of: $0.layout.bounds, in: $0) } == [
        "  1 2 3", "1 . . v", "2 . # .", "3 .",
      ])
  }

  @Test func aStretchOfADragOutsideTheGroupIsNotRecorded() throws {
    let desk = Desk()
    let stretch = Edit(.infect, [.line(Place(row: 52, column: 32), Place(row: 54, column: 59))])
    #expect(throws: Refusal.self) {
      try desk.executor.apply(stretch, continuing: true, monitor: WorkMonitor())
    }
    #expect(!desk.run.journal.hasEdits)
  }
}
