import Commands
import Testing

/// Input as people type it.
@Suite struct TypingTests {
  @Test(arguments: [
    ("10к", 10_000), ("2,5 млн", 2_500_000), ("8 млрд.", 8_000_000_000), ("1М", 1_000_000),
    ("1В", 1_000_000_000), ("1е6", 1_000_000), ("10 тыс", 10_000),
  ])
  func russianUnitsAndLookAlikesAreRead(text: String, size: Int) throws {
    #expect(try Field.parseGroupSize(text) == size)
  }

  @Test(arguments: [("250 мс", "250 ms"), ("2с", "2 s"), ("1 мин", "1 min")])
  func soAreRussianTimes(text: String, period: String) throws {
    #expect(try Period(parsing: text).description == period)
  }

  @Test(arguments: [
    ("штаусе 5б5", "Did you mean 'infect 5,5'?"), ("infесt 5,5", "Did you mean 'infect 5,5'?"),
    ("ыеузз", "Did you mean 'step'?"), ("set срфтсу 5%", "Did you mean 'chance'?"),
    ("run", "'resume' starts the clock"), ("stop", "'pause' stops the clock"),
  ])
  func aWrongWordLeadsToWhatWasMeant(line: String, advice: String) {
    #expect(refusal { try commands(line) }?.contains(advice) == true)
  }

  @Test(arguments: [("sir", "SIR   set sick-for 5"), ("R", "Above 1"), ("run", "'resume'")])
  func helpKnowsTheFieldsWords(term: String, words: String) throws {
    #expect(try HelpTopic.lines(about: term).joined().contains(words))
  }

  @Test func aCommaWithTwoReadingsIsRefusedWithBoth() throws {
    #expect(
      throws: Refusal(
        "--group-size: '2,125M' could mean '2.125M' or '2125M'. Write the one you want.")
    ) {
      try Invocation(arguments: ["-n", "2,125M"])
    }
    let lines = [
      "step 1,500 k", "infect random 1,500k", "infect 1,500 center", "say 1,500k", "step 1,500",
    ]
    #expect(
      lines.map { (try? Command(Statement.split($0)[0])) == nil } == [
        true, true, false, false, false,
      ])
  }
}
