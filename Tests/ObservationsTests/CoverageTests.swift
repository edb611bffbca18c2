import Commands
import Observations
import TestSupport
import Testing

/// Which steps each count covers, and whether it counts what it is taken for.
struct CoverageTests {
  private static let regular: String =
    "repeat regularly, so the count after each is taken to cover it"
  private static let weekdays: [Int] = (0..<28).filter { $0 % 7 < 5 }

  private func counts(on days: [Int], _ pairs: String = "") throws -> DataSet {
    try read("day,n|" + days.map { "\($0),30" }.joined(separator: "|"), "as=new_cases " + pairs)
  }

  private func spans(_ data: DataSet) -> String {
    data.points.map { String($0.span) }.joined(separator: " ")
  }

  @Test(
    arguments: [
      ([0, 7, 14], "", "7 7 7", []), ([0], "", "1", []),
      ([0, 7, 14, 22, 28, 35], "", "7 7 7 8 6 7", [regular]),
      ([0, 7, 14, 22, 28, 35], "gaps=unobserved", "6 6 6 6 6 6", []),
      (
        [0, 4, 7, 11, 14, 18], "", "3 4 3 4 3 4",
        ["covers 3 to 4 steps. Add gaps=unobserved if each covers only 3"]
      ),
      (
        [0, 7, 14, 28, 35, 42], "", "7 7 7 7 7 7",
        ["lone gap at steps 15 to 21 is taken as unobserved"]
      ),
      ([0, 7, 14, 28, 35, 42], "gaps=covered", "7 7 7 14 7 7", []),
      ([0, 1, 2, 4, 5, 6], "from=10", "1 1 1 1 1 1", ["lone gap at step 13 is"]),
      ([0, 31, 59, 90, 120], "", "31 31 28 31 30", [regular]),
      ([0, 1, 2, 3, 4, 11, 18, 25, 32], "", "1 1 1 1 1 7 7 7 7", [regular]),
      (weekdays, "", "3 1 1 1 1 3 1 1 1 1 3 1 1 1 1 3 1 1 1 1", [regular]),
      (weekdays.filter { $0 != 14 }, "", "3 1 1 1 1 3 1 1 1 1 4 1 1 1 3 1 1 1 1", [regular]),
      (
        weekdays.filter { $0 != 9 }, "", "3 1 1 1 1 3 1 1 1 3 1 1 1 1 3 1 1 1 1",
        [regular, "step 9 is"]
      ),
    ] as [([Int], String, String, [String])])
  func regularGapsAreCoveredAndLoneOnesAreNot(
    days: [Int], pairs: String, expected: String, warnings: [String]
  ) throws {
    let data: DataSet = try counts(on: days, pairs)
    #expect(spans(data) == expected)
    #expect(data.warns(warnings), "\(data.warnings)")
  }

  @Test func daysMissingAtRandomAreSeldomTakenForAPattern() throws {
    var random: SeededRandom = SeededRandom(seed: 1)
    let days: [Int] = (0..<2_000).filter { _ in Int.random(in: 0..<10, using: &random) > 0 }
    let covered: Int = try counts(on: days).points.count { $0.span > 1 }
    #expect(20 * covered < 2_000 - days.count)
  }

  @Test(arguments: [("NA", ""), ("", ""), ("0", "gaps=zeros")])
  func aWeeklyTotalAmongEmptyDaysCoversItsWeek(filler: String, pairs: String) throws {
    let rows: [String] = (0..<28).map { "\($0)," + ($0 % 7 == 6 ? "70" : filler) }
    let data: DataSet = try read("day,n|" + rows.joined(separator: "|"), "as=new_cases " + pairs)
    #expect(data.points.map(\.steps) == [0...6, 7...13, 14...20, 21...27])
    #expect(data.warnings.contains { $0.contains(Self.regular) } == pairs.isEmpty)
  }

  @Test(arguments: [(70, ["Add gaps=zeros"]), (2, [])] as [(Int, [String])])
  func regularZerosStayZeros(total: Int, warnings: [String]) throws {
    let rows: [String] = (0..<28).map { "\($0),\($0 % 7 == 6 ? total : 0)" }
    let data: DataSet = try read("day,n|" + rows.joined(separator: "|"), "as=new_cases")
    #expect(data.points.count == 28 && data.warns(warnings))
  }

  @Test func theCountAfterANegativeOneCoversOnlyItsOwnStep() throws {
    let data: DataSet = try read("day,n|0,5|1,-2|2,6|3,-1|4,7|5,-1|6,8", "as=new_cases")
    #expect(points(data) == "0,5 2,6 4,7 6,8" && spans(data) == "1 1 1 1")
    #expect(data.warns(["3 negative counts"]))
  }

  @Test func aTotalCoversTheStepsSinceTheLastAndTheSickOnlyTheirOwn() throws {
    #expect(try spans(read("day,n|0,5|1,NA|4,9|5,9", "as=total_cases")) == "1 4 1")
    #expect(try spans(read("day,n|0,5|7,9|14,9")) == "1 1 1")
  }

  @Test(
    arguments: [
      ("n|50|49|90", "as=total_cases", ["from 50 to 49. That is taken as a correction."]),
      ("n|5|9", "gaps=covered", ["changes nothing"]),
    ] as [(String, String, [String])])
  func doubtsWhatIsCounted(text: String, pairs: String, warnings: [String]) throws {
    let data: DataSet = try read(text, pairs)
    #expect(data.warns(warnings), "\(data.warnings)")
    #expect(data.points.count == text.count { $0 == "|" })
  }

  @Test(arguments: [
    ("new_cases|5|9", "new_cases"), ("newCasesByDate|5|9", "new_cases"),
    ("Daily cases|5|9", "new_cases"), ("Cumulative cases|5|9", "total_cases"),
    ("new_deaths|5|9", "new_dead"), ("Total deaths|5|9", "dead"), ("in_bed|5|9|1", "sick"),
    ("active cases|5|9", "sick"), ("onsets|5|9", "onsets"),
  ])
  func aHeadingSaysWhatIsCounted(text: String, count: String) throws {
    #expect(try forAFit(text).count.name == count)
    #expect(try forAFit(text, "as=sick").count == .state(.sick))
  }

  @Test(
    arguments: [
      "cases|5|9", "5|9", "Deaths|5|9", "New York|5|9", "new_tests|5|9", "total|5|9",
      "total cases|5|90|40|12", "new_cases_per_million|5|9",
    ])
  func aFitOrOverlayMustBeToldTheRest(text: String) throws {
    let refusal = #expect(throws: Refusal.self) { try forAFit(text) }
    #expect(refusal?.description.contains("as=new_cases for the new cases") == true)
    #expect(try read(text).json.text.contains("null"))
  }

  @Test(arguments: [
    ("n|5|49|90|40|12", "as=dead", "too far or too often for a total"),
    ((0..<28).reduce("n") { "\($0)|\($1 % 7 == 6 ? 70 : 0)" }, "as=new_cases", "gaps=zeros"),
  ])
  func countsThatBelieTheirKindAreRefused(text: String, pairs: String, cause: String) {
    let refusal = #expect(throws: Refusal.self) { try forAFit(text, pairs) }
    #expect(refusal?.description.contains(cause) == true)
  }

  private func forAFit(_ text: String, _ pair: String? = nil) throws -> DataSet {
    try DataSet(
      named: "d", in: MemoryFiles(["d": text.replacing("|", with: "\n")]),
      options: DataOptions(pairs: [pair].compactMap { $0 }))
  }
}
