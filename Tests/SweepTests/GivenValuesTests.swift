import Commands
import Testing

/// What the user gives a scenario acts as it was meant, or is refused.
struct GivenValuesTests {
  @Test(arguments: [
    ("set chance ${c=5%}\nset chance 50%", "--vary c=10%,90%", 2, "every value of --vary c"),
    ("set sick-for ${d=5}\nset disease covid", "--vary d=3,6", 2, "every value of --vary d"),
    ("set chance ${c=5%}\nset sick-for 4\nset r0 2", "c=9%", 3, "the value 'c'"),
    ("at 0: set chance 50%", "--vary chance=50%,90%", 1, "every value of --vary chance"),
    ("infect 1,1\nset chance 9%", "--chance 5%", 2, "--chance 5%"),
    ("infect 1,1\nset defaults", "--travel 5%", 2, "--travel 5%"),
    ("group-size ${n=9}\ngroup-size 100", "--vary n=16,25", 2, "every value of --vary n"),
    (
      "at 3: set chance ${c=5%}\nat 3: set chance 1%", "--vary c=2%,9%", 2,
      "every value of --vary c"
    ),
    (
      "infect 1,1\nfinish\nrerun chance=9%", "--vary chance=5%,50%", 3,
      "every value of --vary chance"
    ),
    ("infect 1,1\nfinish\nset chance 9%\nrerun", "--chance 5%", 3, "--chance 5%"),
    ("infect 1,1\nfinish\nreset\nset chance 9%", "--chance 5%", 4, "--chance 5%"),
    ("when sick < 5: set chance 80%", "--vary chance=5%,50%", 1, "every value of --vary chance"),
    ("seed 1\ninfect 1,1\nreset 2", "", 3, "the seed of every run"),
  ])
  func whatALineOverridesIsRefused(lines: String, flags: String, line: Int, what: String) throws {
    let lab = try Laboratory(lines + "\ninfect center\nfinish")
    let refusal = #expect(throws: Refusal.self) { try lab.sweep("--runs 2 --out r.csv " + flags) }
    #expect(refusal?.description.contains("s.txt:\(line): This line overrides \(what) ") == true)
    #expect(lab.folder.names == ["s.txt"])
  }

  @Test(arguments: [
    ("set chance 50%", "--vary chance=10%,90%"),
    ("infect 1,1\nstep 3\nset chance 50%", "--vary chance=10%,90%"),
    ("infect 1,1\nset chance 5%", "--chance 5%"),
    ("set disease ${d=flu}\nset fatality 5%\nset mixing well-mixed", "--vary d=flu,covid"),
    ("set chance ${c=5%}\nset chance 50%\nat 2: set chance ${c}", "--vary c=10%,90%"),
    ("when sick > 20: set chance 50%", "--vary chance=10%,90%"),
    ("at 3: set chance ${c=5%}\nat 6: set chance 100%", "--vary c=2%,90%"),
    ("set chance ${c=5%}", "--vary c=0.5..1/0.5"),
  ])
  func whatActsIsTaken(lines: String, flags: String) throws {
    let lab = try Laboratory("seed 1\n" + lines + "\ninfect center\nfinish")
    try lab.sweep("--runs 4 " + flags)
    #expect(lab.warnings == [])
  }

  @Test func aFlagThatActsForAWhileIsToldOf() throws {
    let lab = try Laboratory("infect 1,1\nstep 2\nset chance 9%\nfinish")
    try lab.sweep("--runs 2 --chance 5%")
    #expect(
      lab.warnings.count == 1 && lab.warnings[0].hasSuffix(":3: This line overrides --chance 5%."))
  }

  @Test(arguments: [("60", nil), ("1", nil), ("1k", nil), ("60%", 60), ("0", 0)])
  func aShareNeedsItsSign(value: String, vaccinated: Int?) throws {
    let lab = try Laboratory()
    let outcome = Result { try lab.play("vaccinate random ${share=55%}", values: ["share": value]) }
    #expect((try? outcome.get())?.status.census[.vaccinated] == vaccinated)
    #expect("\(outcome)".contains("is a share") == (vaccinated == nil))
  }

  @Test func aChanceThatMakesUpForAValueIsNamed() throws {
    let lab = try Laboratory(
      "set infection-factor 10\nset sick-for 5\nset r0 2\nset mixing well-mixed\ninfect random 3\nfinish"
    )
    try lab.sweep("--runs 2 --vary sick-for=1,5")
    #expect(
      lab.lines.last?.hasPrefix(
        "To keep r0 2, chance changes too: from 20% with the first values to 4%") == true)
  }
}
