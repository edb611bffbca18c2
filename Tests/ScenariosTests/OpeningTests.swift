import Commands
import Epidemic
import Scenarios
import TestSupport
import Testing

@Suite struct OpeningTests {
  private static let cannotOpen =
    "A scenario opened this way cannot open another. Copy the other's commands in."
  private static let marking = "Mark a value like this: ${share=55%}. Write $${ for a plain ${."

  @Test(arguments: [
    ("\n# note\ninfct 5,5", "3: 'infct' is not a command. Did you mean 'infect'?"),
    (
      "infect 1,1\r\nstep\r\n\r\ninfect 11,1",
      "4: 11,1 is outside the group. Use rows 1-10 and columns 1-10."
    ),
    ("seed x", "1: A seed is a whole number from 0 to 18446744073709551615, for example 42."),
    ("gruop-size 9", "1: 'gruop-size' is not a command. Did you mean 'group-size N'?"),
    ("infect 1,1\rseed 4", "2: Move 'seed' above the first command."),
    ("format one", "1: Write 'format 1' to 'format 4', or leave the line out."),
    (
      "mutate 5%\nformat 5\n${",
      "2: This file is format 5, from a newer Contagion. This one reads up to format 4: update it to open the file."
    ),
    ("step ${n}", "1: 'n' has no value. Give it one with n=VALUE."),
    ("step ${n=1", "1: \(marking)"), ("step ${=1}", "1: \(marking)"),
    ("infect 1,1\nload b.txt", "2: \(cannotOpen)"), ("play a.txt", "1: \(cannotOpen)"),
    ("a\0\0bc", " This is not a text file. Save it as plain text in UTF-8."),
    ("{\\rtf1 infect", " This is rich text (RTF), not a scenario. Save it as plain text in UTF-8."),
  ])
  func aFailureNamesFileLineAndCauseAndChangesNothing(text: String, message: String) throws {
    for verb in ["load", "play"] {
      let desk = Desk(file: text)
      try desk.type("infect 5,5; step 3; infect 1,1; rewind")
      let before = (desk.moment, desk.run.journal)
      #expect(desk.refusal(of: "\(verb) a.txt") == "a.txt:" + message)
      #expect((desk.moment, desk.run.journal) == before)
      #expect(desk.files.reads == ["a.txt"])
    }
  }

  @Test(arguments: ["", "\u{FEFF}\r\n", "####\n####\n"])
  func aFileWithNoCommandsIsRefused(text: String) {
    #expect(
      Desk(file: text).refusal(of: "load a.txt")
        == "a.txt has no commands. Check that it is the right file.")
  }

  @Test(arguments: ["load", "play"])
  func aCancelledOpenChangesNothing(verb: String) throws {
    let desk = Desk(file: "group-size 400\ninfect 1,1\nstep 5\ncure all")
    try desk.type("infect 5,5; step 2")
    let before = (desk.moment, desk.run.journal)
    desk.monitor = .cancelling(atReport: 1)
    #expect(throws: EpidemicError.cancelled) { try desk.type("\(verb) a.txt") }
    #expect((desk.moment, desk.run.journal) == before)
  }

  @Test func runningOutOfMemoryNamesTheLineAndChangesNothing() throws {
    let files = MemoryFiles(["a.txt": "group-size 1B\ninfect random 50%"])
    let desk = Desk(files: files, memory: 32 << 20)
    let message = try #require(desk.refusal(of: "load a.txt"))
    #expect(
      message.hasPrefix("a.txt:2: That could take ") && message.hasSuffix("raise --max-memory."))
    #expect(desk.moment == Desk().moment)
  }

  @Test func openingWritesNothing() throws {
    let text = "infect 1,1\nsave! a.txt\nstep 2\nexport! b.csv"
    let desk = Desk(file: text)
    let note = "Skipped 2 saves or exports: only 'contagion run' writes files."
    #expect(try desk.type("load a.txt") == ["Loaded a.txt at step 2. \(note)"])
    #expect(try desk.type("play a.txt") == ["Opened a.txt at step 0. 'resume' plays it. \(note)"])
    #expect(desk.files.texts == ["a.txt": text])
  }

  @Test func playSaysEachMessageAtItsStep() throws {
    let desk = Desk(file: "say First\ninfect 1,1\nstep 2\nsay Second\ninfect 9,9\nfinish")
    #expect(
      try desk.type("play a.txt")
        == ["Opened a.txt at step 0. 'resume' plays it. 1 edit is pending.", "First"])
    #expect(try desk.type("step; step") == ["Took 1 step.", "Took 1 step.", "Second"])
  }

  @Test(arguments: [
    ("group-size 100", "", "reset 99"),
    ("set seed 5\nGroup_Size = 100\ninfect random 4", "", "reset 5; infect random 4"),
    (
      "infect ${Who=1,1}\nstep ${n=1}\nstep ${N}", "n=2 'who=row 3'",
      "reset 99; infect row 3; step 4"
    ),
    ("infect ${who=row 3} # ${", "", "reset 99; infect row 3"),
    (
      "set period 250ms\ninfect 1,1\nwait 1.1s\nset period 1\nwait 2", "",
      "reset 99; infect 1,1; step 6"
    ),
    ("infect 1,1\npause\nzoom in\nstatus\nwait", "", "reset 99; infect 1,1; finish"),
    ("infect 1,1\nquit\ninfect all", "", "reset 99; infect 1,1"),
  ])
  func aFileMeansWhatItsCommandsDo(text: String, values: String, typed: String) throws {
    let (loaded, byHand) = (Desk(file: text), Desk())
    try loaded.type("load a.txt " + values)
    try byHand.type(typed)
    #expect(loaded.moment == byHand.moment)
  }

  @Test func aValueCannotAddACommand() throws {
    let desk = Desk(file: "say ${text=hello}")
    #expect(try desk.type("load a.txt 'text=a; infect all # b'").last == "a; infect all # b")
    #expect(desk.status.totalCases == 0)
    #expect(
      desk.refusal(of: "load a.txt txet=1") == "a.txt has no value named 'txet'. It has 'text'.")
  }

  @Test func flagsBeatOnlyTheOpeningLines() throws {
    let desk = Desk(
      file: "group-size 9\nseed 1\nset factor 2\nset period 2\ninfect 1,1\nstep\nset travel 1")
    desk.flags = try Invocation(arguments: ["-n16", "--seed=2", "-f5", "-t3", "--travel=0"]).options
    try desk.type("load a.txt")
    #expect(desk.status.layout.size == 16 && desk.status.seed == 2)
    #expect(desk.status.rule.infectionFactor == 5 && desk.period.description == "3 s")
    #expect(desk.status.rule.travel == .always)
  }

  @Test func aFileComesBeforeALessonOfTheSameName() throws {
    let desk = Desk(files: MemoryFiles(["threshold": "group-size 4"]))
    try desk.type("load threshold")
    #expect(desk.status.layout.size == 4)
    #expect(
      desk.refusal(of: "play treshold") == "There is no file treshold. Did you mean 'threshold'?")
    #expect(
      desk.refusal(of: "play run") == "There is no file run. Check the name and the current folder."
    )
  }
}
