import Commands
import Scenarios
import TestSupport
import Testing

struct KeptRunsTests {
  private let files = MemoryFiles()

  /// Ends a run with so many cases.
  @discardableResult
  private func keep(cases: Int, isPiped: Bool = false) throws -> ScenarioStore {
    let store = ScenarioStore(files: files, stateFolder: "state", isPiped: isPiped)
    let desk = Desk()
    try desk.type("infect random \(cases)")
    AutosaveStore(for: store).keep(SavedRun(desk.run, period: .standard))
    return store
  }

  private func cases(in name: String) throws -> Int {
    let desk = Desk(files: files)
    try desk.type("load " + name)
    return desk.status.totalCases
  }

  @Test func tenOfEachKindStayAndNoPipeDisplacesTheTerminals() throws {
    for count in 1...12 { try keep(cases: count) }
    for count in 21...45 { try keep(cases: count, isPiped: true) }
    let names = Desk(files: files).scenarios.keptNames
    #expect(try names.map(cases) == Array((3...12).reversed()) + (36...45).reversed())
    #expect(try cases(in: "last") == 12 && files.texts.count == 20)
  }

  @Test func loadLastNamesTheOthersAndARepeatedRunTakesOnePlace() throws {
    for count in [1, 2, 2, 2] { try keep(cases: count) }
    try keep(cases: 3, isPiped: true)
    #expect(
      try Desk(files: files).type("load last")
        == ["Loaded the last run at step 0.", "Also kept, newest first: 'load last-1', piped."])
  }

  @Test func aScriptsLastRunIsItsOwn() throws {
    try keep(cases: 1)
    #expect(try keep(cases: 2, isPiped: true).keptNames.first == "piped")
  }

  @Test func whatAnOlderReleaseLeftOpensAndStays() throws {
    files["state/last.txt"] = "format 1\ninfect 1,1-7\n"
    try keep(cases: 1, isPiped: true)
    #expect(try cases(in: "last") == 7)
    files["state/live/3kz9.txt"] = "format 1\ninfect 1,1-8\n"
    try keep(cases: 2)
    #expect(try ["last", "last-2", "last-1"].map(cases) == [2, 8, 7])
  }

  @Test func aScriptThatWasKilledDisplacesNothing() throws {
    try keep(cases: 1)
    files["state/live/piped-3kz9.txt"] = "infect all"
    #expect(try ["last", "piped"].map(cases) == [1, 100])
  }
}
