import Commands
import Epidemic
import TestSupport
import Testing

@Suite struct OverlayTests {
  private let files = MemoryFiles([
    "weeks.csv": "date,cases,other\n2020-03-02,7,1\n2020-03-09,70,1\n2020-03-16,21,1\n",
    "a.txt": "overlay weeks.csv column=cases\noverlay school\n",
  ])

  @Test func weeklyCasesAreSpreadOverTheirSteps() throws {
    let desk = Desk(files: files)
    #expect(desk.refusal(of: "overlay weeks.csv")?.contains("column") == true)
    #expect(desk.refusal(of: "overlay weeks.csv column=cases")?.contains("as=new_cases") == true)
    try desk.type("overlay weeks.csv column=cases as=new_cases from=3")
    let observed = try #require(desk.run.comparisons.overlays.observed.first)
    #expect(observed.steps == [3, 10, 17] && observed.values == [1, 10, 3])
    try desk.type("overlay off")
    #expect(desk.run.comparisons.overlays.observed.isEmpty)
  }

  @Test func aScenarioThatIsOpenedReadsNoOtherFile() throws {
    let desk = Desk(files: files)
    #expect(try desk.type("load a.txt").contains { $0.hasPrefix("Skipped the overlay") })
    #expect(desk.run.comparisons.overlays.observed.map(\.name) == ["school: in_bed"])
  }
}
