import Commands
import Testing

@testable import Sweep

struct PlanTests {
  @Test(arguments: [
    ("50%..56%/2%", "50%|52%|54%|56%"), ("0.1..0.3/0.1", "0.1|0.2|0.3"), ("1..6/2", "1|3|5"),
    ("3..1/1", "3|2|1"), ("0..1%/.5%", "0%|0.5%|1%"), ("500..1.5k/500", "500|1000|1500"),
    ("9B..10b/1B", "9000000000|10000000000"), (" a , Forever ", "a|Forever"), ("2..2/1", "2"),
    ("1..2/1,forever", "1|2|forever"), ("\"3,4\",(5,6),\"2..5\"", "3,4|(5,6)|2..5"),
  ])
  func readsValues(text: String, values: String) throws {
    let variation = try Variation("Name=" + text)
    #expect(variation.name == "name")
    #expect(variation.values.joined(separator: "|") == values)
  }

  @Test(arguments: [
    ("a", "needs a name"), ("=1", "needs a name"), ("a=", "needs a name"), ("a=1,,2", "empty"),
    ("a=1..5", "not a range"), ("a=x..y/z", "not a range"), ("a=1...5/1", "not a range"),
    ("a=-1..5/1", "not a range"), ("a=1..99999999999999999999/1", "not a range"),
    ("a=1..5/0", "step by 0"), ("a=50%..70%/2", "needs %"), ("a=1..10B/1", "at most 10,000"),
    ("a=1,2,1", "twice"), ("a=10,000", "10k"), ("a=\"1,2", "unmatched"),
  ])
  func refusesValues(text: String, cause: String) {
    let refusal = #expect(throws: Refusal.self) { try Variation(text) }
    #expect(refusal?.description.contains(cause) == true)
  }

  @Test func aRunsSeedNeverChanges() {
    #expect(ScriptRunner.seed(ofRun: 1, from: 42) == 18_803_494_754_311)
  }

  @Test func percentilesAreInterpolated() throws {
    let distribution = try #require(Distribution(of: [100, 0, 10, 20, 30]))
    #expect(distribution.mean == 32)
    #expect(distribution.band == 2...86)
    #expect(Distribution(of: [7])?.band == 7...7)
  }

  @Test func theConfidenceIntervalIsStudents() throws {
    let interval = try #require(Distribution(of: [110, 100, 130, 120, 190])?.confidence)
    #expect(abs(interval.lowerBound - 86.10) < 0.01 && abs(interval.upperBound - 173.90) < 0.01)
    #expect(Distribution(of: [7])?.confidence == nil)
    for (freedom, expected) in [(7, 2.3646), (8, 2.3060), (30, 2.0423), (1_000, 1.9623)] {
      #expect(abs(StudentT.twoSided95(freedom: freedom) - expected) < 0.001)
    }
  }

  @Test func progressGivesTheTimeLeftAndFits() {
    let line = ProgressLine(done: 250, total: 1_000, elapsed: .seconds(4))
    #expect(line.text(width: 62) == "[###---------] 25%  250 of 1,000 runs, 12 s left")
    #expect((1...200).allSatisfy { line.text(width: $0).count < $0 })
  }
}
