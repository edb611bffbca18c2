import Commands
import Testing

@Suite struct FieldTests {
  private static let size =
    "Use a whole number from 1 to 10,000,000,000, for example 100 or 2.5M."
  private static let factor = "Use a whole number from 1 to 1,000, for example 3."
  private static let time = "Use a time from 1 ms to 1 hour, for example 0.5, 250ms or 2 s."

  private func read(_ text: String, as field: Field) throws -> Parameters {
    var parameters = Parameters()
    try field.read(text, into: &parameters)
    return parameters
  }

  @Test(arguments: [
    ("1", 1), ("10,000", 10_000), ("10 000", 10_000), ("10_000", 10_000), ("10\u{202F}000", 10_000),
    ("10’000", 10_000), ("1,00,000", 100_000), ("1.000.000", 1_000_000), ("1e6", 1_000_000),
    ("1,000e3", 1_000_000), ("10k", 10_000), ("10 K", 10_000), ("2.5M", 2_500_000),
    ("2,5m", 2_500_000), ("1.500k", 1_500), ("8.1B", 8_100_000_000), ("3 million", 3_000_000),
    ("+7", 7), ("007", 7), ("\u{FEFF} 100\u{A0}\r", 100), ("10,000,000,000", 10_000_000_000),
  ])
  func readsGroupSize(text: String, size: Int) throws {
    #expect(try read(text, as: .groupSize).groupSize == size)
  }

  @Test(arguments: [("1", 1), ("3.0", 3), ("3.", 3), ("1,000", 1_000), ("1k", 1_000)])
  func readsInfectionFactor(text: String, factor: Int) throws {
    #expect(try read(text, as: .infectionFactor).rule.infectionFactor == factor)
  }

  @Test(arguments: [
    ("0.5", "500 ms"), (".5", "500 ms"), ("0,5", "500 ms"), ("250ms", "250 ms"), ("2 s", "2 s"),
    ("1min", "1 min"), ("90 Seconds", "90 s"), ("1.500", "1.5 s"), ("0,250", "250 ms"),
    ("1e-3", "1 ms"), ("1.5ms", "1.5 ms"), ("3600", "1 h"), ("1 hour", "1 h"),
  ])
  func readsPeriod(text: String, shown: String) throws {
    #expect(try read(text, as: .period).period.description == shown)
  }

  @Test(arguments: [
    "", " ", "0", "-5", "2.5", "ten", "10,000,000,001", "1e999999999999999999999", "1e-999",
    "99999999999999999999999999999", "1,0000", "10,00", "1 2", "0x10", "nan", "10kk", "100%",
    "1.0000000000000000000000001",
  ])
  func refusesGroupSize(text: String) {
    #expect(refusal { try read(text, as: .groupSize) } == Self.size)
  }

  @Test(arguments: [
    (Field.groupSize, "1.000", "'1.000' could mean 1 or 1000. Write it without the dot."),
    (.infectionFactor, "three", factor), (.infectionFactor, "0", factor),
    (.infectionFactor, "1001", factor), (.infectionFactor, "2.5", factor),
    (.period, "1,000", "'1,000' could mean 1 s or 1000 s. Write the one you want."),
    (.period, "1,500 ms", "'1,500 ms' could mean 1.5 ms or 1500 ms. Write the one you want."),
    (.period, "9,003e5807", "Use a time from 1 ms to 1 hour, for example 0.5, 250ms or 2 s."),
    (.period, "1m", "'1m' could mean 1 ms or 1 min. Write the one you want."),
    (.period, "0", time), (.period, "0.999ms", time), (.period, "3600.001", time),
    (.period, "-1", time), (.period, "1 day", time), (.period, "inf", time), (.period, "ms", time),
  ])
  func refusesAndChangesNothing(field: Field, text: String, message: String) {
    var parameters = Parameters()
    #expect(refusal { try field.read(text, into: &parameters) } == message)
    #expect(parameters == Parameters())
  }

  @Test func showsTheDefaults() {
    #expect(Field.allCases.map(\.label) == ["GroupSize", "InfectionFactor", "T"])
    #expect(Field.allCases.map { $0.text(in: Parameters()) } == ["100", "3", "1 s"])
  }

  @Test func writesNumbersForPeople() {
    #expect([0, 999, 1_000, -1_234_567].map(\.grouped) == ["0", "999", "1,000", "-1,234,567"])
    #expect(
      [999, 12_399, 999_999, 8_100_000_000].map(\.abbreviated) == ["999", "12.3k", "999k", "8.1B"])
    #expect(
      [0, 1, 500, 999, 1_000].map { $0.percent(of: 1_000) } == ["0%", "<1%", "50%", "99%", "100%"])
    #expect([1, 1_536, 16 << 20].map(\.asBytes) == ["1 byte", "1.5 KiB", "16 MiB"])
  }
}
