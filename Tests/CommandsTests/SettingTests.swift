import Commands
import Epidemic
import Testing

@Suite struct SettingTests {
  private static let chance = "Use 0% to 100%, or 0 to 1, for example 30% or 0.3."

  private func rule(after line: String) throws -> Rule {
    try commands(line).reduce(Rule()) { rule, command in
      if case .run(.set(let change)) = command { change.applied(to: rule) } else { rule }
    }
  }

  @Test func eachNameChangesItsOwnPartOfTheRule() throws {
    var expected = Rule(infectionFactor: 7)
    (expected.neighbours, expected.contacts, expected.targets) = (.four, .atLeastOne, .anyone)
    (expected.chance, expected.travel) = (Chance(percent: 30), Chance(percent: 2))
    (expected.incubation, expected.sickFor, expected.immuneFor) = (4, 5, 6)
    expected.fatality = Chance(percent: 9)
    let line = """
      set infection-factor 7; set neighbours 4; set contacts at-least-one; set targets anyone; \
      set chance 30%; set travel 0.02; set incubation 4; set sick-for 5; set immune-for 6; \
      set fatality 9%
      """
    #expect(try rule(after: line) == expected)
    #expect(try rule(after: line + "; set defaults") == Rule(infectionFactor: 7))
  }

  @Test(arguments: [
    ("NEIGHBORS 4", "neighbours 4"), ("contacts at least one", "contacts at-least-one"),
    ("chance=0,3", "chance 30%"), ("chance = 30 %", "chance 30%"), ("chance 0", "chance 0%"),
    ("travel 1", "travel 100%"), ("travel 1e-9", "travel 0.0000001%"), ("sick_for 1", "sick-for 1"),
    ("sick-for 10,000", "sick-for 10000"), ("sick-for For Ever", "sick-for forever"),
    ("immune-for 0", "immune-for 0"), ("InfectionFactor 1k", "infection-factor 1000"),
  ])
  func accepts(typed: String, written: String) throws {
    guard case .run(.set(let change)) = try commands("set " + typed).first else {
      throw Refusal("\(typed) is not a setting.")
    }
    #expect(change.text == written)
  }

  @Test(arguments: [
    ("neighbours 6", "Use 8 or 4."), ("targets", "Use healthy or anyone."),
    ("contacts exact", "Use up-to, at-least-one or exactly. Did you mean 'exactly'?"),
    ("chance 30", chance), ("chance 100.1%", chance), ("travel -1%", chance), ("fatality", chance),
    ("chance 1e-10", "That is too small to hold. Use 0%, or at least 0.0000001%."),
    ("incubation 10001", "Use 0 to 10,000 steps, for example 5 or 2.5."),
    ("sick-for 0", "Use 1 to 10,000 steps, or 'forever'."),
    ("immune-for 10001", "Use 0 to 10,000 steps, or 'forever'."),
    ("period 0", "Use a time from 1 ms to 1 hour, for example 0.5, 250ms or 2 s."),
    ("defaults now", "'set defaults' takes no value."),
    ("seed 4", "The seed changes with a new run. Use 'reset SEED'."),
    ("group-size 9", "GroupSize is set on the parameter screen. 'back' goes there."),
    ("travle 1%", "'travle' is not a setting. Did you mean 'travel'?"),
    ("weather fine", "'weather' is not a setting. 'set' alone lists them."),
  ])
  func refuses(typed: String, message: String) {
    #expect(refusal { try commands("set " + typed) } == message)
  }

  @Test func listsEverySettingAndMarksTheChanged() throws {
    let rule = try rule(after: "set sick-for 5")
    #expect(Setting.changed(in: rule) == ["sick-for 5"])
    #expect(
      Setting.listing(rule: rule, period: .standard) == [
        "period 1 s", "infection-factor 3", "neighbours 8", "contacts up-to", "targets healthy",
        "chance 100%", "travel 0%", "incubation 0", "sick-for 5 (default forever)", "fatality 0%",
        "immune-for forever", "durations fixed", "time steps", "isolate 0%", "capacity off",
        "r0 off", "away off",
        "lifespan forever", "seasons 0%", "year 365", "protected-for forever",
        "symptoms-after 0", "silent 0%", "trace 0%", "trace-delay 0",
      ])
  }
}
