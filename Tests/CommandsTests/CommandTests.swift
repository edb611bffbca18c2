import Epidemic
import Runs
import Testing

@testable import Commands

@Suite struct CommandTests {
  @Test(arguments: [
    ("INFECT 5,5", Command.run(.edit(Edit(.infect, [.person(at(5, 5))])))),
    ("vaccinate all", .run(.edit(Edit(.vaccinate, [.all])))),
    ("cure center", .run(.edit(Edit(.cure, [.center])))), ("brush Cure", .view(.brush(.cure))),
    ("pause", .screen(.pause)), ("resume", .screen(.resume)), ("start", .screen(.resume)),
    ("step", .run(.step(1))),
    ("step 1B", .run(.step(1_000_000_000))), ("finish", .run(.finish(atMost: nil))),
    ("finish 1 000", .run(.finish(atMost: 1_000))), ("wait", .wait(nil)),
    ("wait 2 s", .wait(Period(microseconds: 2_000_000))), ("set", .query(.settings)),
    ("set T 5ms", .setPeriod(Period(microseconds: 5_000))), ("reset", .run(.reset(seed: nil))),
    ("reset 18446744073709551615", .run(.reset(seed: .max))),
    ("rerun", .run(.rerun(Rerun()))), ("rerun NEW", .run(.rerun(Rerun(seed: .next)))),
    (
      "rerun 7 chance = 10 % Sick-For=3",
      .run(
        .rerun(
          Rerun(
            seed: .given(7),
            settings: [.assign(\.chance, Chance(percent: 10)), .assign(\.sickFor, 3)])))
    ),
    ("by 20:say a: b", .run(.by(Journal.Entry(.say("a: b"), at: 20, isFollowed: true)))),
    (
      "by 1k end : set factor 2",
      .run(.by(Journal.Entry(.set(.assign(\.infectionFactor, 2)), at: 1_000)))
    ),
    ("rewind", .run(.rewind(1))), ("undo", .run(.undo)), ("status", .query(.status)),
    ("show", .query(.show([.all]))),
    ("scroll up", .view(.scroll(.up, people: nil))),
    ("scroll left 3", .view(.scroll(.left, people: 3))),
    ("zoom in", .view(.zoom(.closer))),
    ("save Run#2", .save(Destination(path: "Run#2", isForced: false))),
    ("export! “My; Run.csv”", .export(Destination(path: "My; Run.csv", isForced: true))),
    ("load a.txt Share=5%", .load(ScenarioRequest(name: "a.txt", values: ["share": "5%"]))),
    ("play a 'who=row 3'", .play(ScenarioRequest(name: "a", values: ["who": "row 3"]))),
    ("examples", .screen(.examples)), ("back", .screen(.back)), ("?", .screen(.help(topic: nil))),
    ("exit", .screen(.quit)),
  ])
  func accepts(line: String, command: Command) throws {
    #expect(try commands(line) == [command])
  }

  @Test(arguments: [
    ("say It's  here. # not this", "It's here."), ("say \"Stop; look #1\"", "Stop; look #1"),
    ("say Type 'rerun' or “reset” now", "Type 'rerun' or “reset” now"),
    ("say Try 'reset; undo' next", "Try 'reset; undo' next"), ("say a\u{1B}[2Jb", "a [2Jb"),
  ])
  func sayKeepsItsPunctuation(line: String, message: String) throws {
    #expect(try commands(line) == [.run(.say(Message(message)))])
  }

  @Test(arguments: [
    ("infct 5,5", "'infct' is not a command. Did you mean 'infect'?"),
    ("q", "'q' is not a command. Did you mean 'quit'?"),
    ("5,5", "'5,5' is not a command. Did you mean 'infect 5,5'?"),
    ("travel 1%", "'travel' is not a command. Did you mean 'set travel 1%'?"),
    ("xylophone", "'xylophone' is not a command. 'help' lists them."),
    ("'two\nlines'", "'two lines' is not a command. 'help' lists them."),
    ("\u{1B}[32m", "'\u{FFFD}[32m' is not a command. 'help' lists them."),
    ("pause step", "'pause' takes nothing after it. Separate commands with ';'."),
    ("quit!", "Only save and export take a '!'. Use 'quit' without it."),
    ("step -1", "Use a whole number from 0 to 1,000,000,000, for example 10."),
    ("finish 1000000001", "Use a whole number from 0 to 1,000,000,000, for example 10."),
    ("wait 1001h", "Use a time from 0 to 1,000 hours, for example 5 s or 250ms."),
    (
      "reset 18446744073709551616",
      "A seed is a whole number from 0 to 18446744073709551615, for example 42."
    ),
    ("rerun old", "Use it like this: rerun [new|SEED] [SETTING=VALUE...]"),
    ("scroll", "Use up, down, left or right."),
    ("scroll up 0", "Use a whole number from 1 to 1,000,000,000, for example 10."),
    ("zoom otu", "Use in, out or fit. Did you mean 'out'?"),
    ("save", "Use it like this: save FILE"),
    ("save my run.txt", "Give one file name, in quotes if it has spaces."),
    ("save a\0b", "A file name cannot hold a NUL. Retype it."),
    ("load my run.txt", "'run.txt' is not name=value. Put a file name with spaces in quotes."),
    ("say ' '", "Use it like this: say TEXT"),
    ("help rewnid", "There is no help on 'rewnid'. Did you mean 'rewind'?"),
  ])
  func refuses(line: String, message: String) {
    #expect(refusal { try commands(line) } == message)
  }

  @Test(arguments: [
    ("", []), (" ;; # pause", []), ("pause;step", [Command.screen(.pause), .run(.step(1))]),
    ("pause#; step", [.screen(.pause)]),
    ("\u{FEFF}\tpau\u{AD}se\u{A0};\u{3000}Status\r", [.screen(.pause), .query(.status)]),
  ])
  func splitsALine(line: String, expected: [Command]) throws {
    #expect(try commands(line) == expected)
  }

  @Test func aMessageHasAtMostTwoThousandCharacters() throws {
    let most = String(repeating: "é", count: 2_000)
    #expect(try commands("say " + most) == [.run(.say(Message(most)))])
    #expect(
      refusal { try commands("say a" + most) }
        == "A message takes at most 2,000 characters. Shorten it.")
  }

  @Test func aLongWordIsCutShortInAMessage() {
    let start = String(repeating: "z", count: 40)
    #expect(
      refusal { try commands(String(repeating: "z", count: 50_000)) }
        == "'\(start)...' is not a command. 'help' lists them.")
  }

  @Test func everyExampleInTheTablesParses() throws {
    for entry in CommandEntry.all {
      let example = entry.example ?? entry.name
      #expect(try commands(example).count == 1 && example.hasPrefix(entry.name))
      #expect(try HelpTopic.lines(about: entry.name).first == entry.usage)
    }
    for example in Manual.areas.flatMap(\.terms) {
      #expect(refusal { try AreaParser.parse(example) } == nil)
    }
    for setting in Setting.all {
      for word in setting.words + [setting.defaultValue] {
        #expect(try setting.value(setting.change(to: word).applied(to: Rule())) == word)
      }
    }
  }
}
