import Commands
import Epidemic
import Platform
import RunShorthand
import Runs
import TestSupport
import Testing

@testable import Exports

struct TableTests {
  let folder: ScratchFolder

  init() throws { folder = try ScratchFolder() }

  @Test func textShowsEachPersonAndNoEmptyPlace() throws {
    let run = try Run.outbreak(of: 7, steps: 0)
    try run.apply(Edit(.vaccinate, [.person(Place(row: 0, column: 2))]))
    #expect(try folder.export(run, as: "a.TXT") == "Wrote a.TXT: 3 rows of 3 columns.")
    #expect(try folder.text("a.TXT") == "..v\n.#.\n.\n")
  }

  @Test func aReplayedGridEqualsACopiedOne() throws {
    let run = try Run.outbreak(of: 5_000, steps: 20)
    try folder.export(run, as: "copied.txt")
    try DiskFiles().write(folder["replayed.txt"], replacing: false) {
      _ = try Export.letters(of: run, mostToCopy: 0)(
        $0, ExportJob(threads: 2, memoryLimit: .max, monitor: WorkMonitor()))
    }
    #expect(try folder.text("copied.txt") == folder.text("replayed.txt"))
    #expect(try folder.text("copied.txt").count { $0 == "#" } == run.status.census[.sick])
  }

  @Test(arguments: ["a.txt", "a.csv", "a.svg"]) func keepsTheMomentOfAsking(name: String) throws {
    let run = try Run.outbreak(of: 400, steps: 3)
    try folder.export(run, as: "then-" + name)
    let export = try Export(to: folder[name], replacing: false, of: run)
    try run.advance(to: 9)
    _ = try export.write(using: DiskFiles(), threads: 1, monitor: WorkMonitor())
    #expect(try folder.text(name) == folder.text("then-" + name))
  }

  @Test func csvHasEveryStepWithItsEdits() throws {
    var rule = Rule(infectionFactor: 8)
    (rule.sickFor, rule.immuneFor, rule.incubation) = (4, 0, 1)
    let run = try Run.outbreak(of: 100, steps: 0, rule: rule)
    var expected = ["step,healthy,exposed,sick,recovered,vaccinated,dead,new_cases"]
    var cases = 0
    for step in 0...1_500 {
      try run.advance(to: step)
      if step % 700 == 5 { try run.apply(Edit(.vaccinate, [.random(.people(2))])) }
      let status = run.status
      let row = [step] + Health.allCases.map { status.census[$0] } + [status.totalCases - cases]
      expected.append(row.map(String.init).joined(separator: ","))
      cases = status.totalCases
    }
    #expect(try folder.export(run, as: "a.csv") == "Wrote a.csv: 1,501 rows.")
    #expect(try folder.text("a.csv") == expected.joined(separator: "\n") + "\n")
  }

  @Test(arguments: [
    ("55%", "55%"), ("-3", "-3"), ("3,4", "\"3,4\""), ("a\"b", "\"a\"\"b\""),
    ("=1+1", "\"'=1+1\""), (" @x", "\"' @x\""), ("-1+1", "\"'-1+1\""), ("a\r\nb", "\"a\r\nb\""),
  ])
  func fieldsStayText(text: String, field: String) {
    #expect(CSV.field(text) == field)
  }

  @Test(arguments: [("a", 100), ("a.jpg", 100), ("a.csv/b", 100), ("a.txt", 100_000_001)])
  func refusesAtOnce(name: String, size: Int) throws {
    let run = try Run.outbreak(of: size, steps: 0)
    #expect(throws: Refusal.self) { try Export(to: name, replacing: false, of: run) }
  }

  @Test(arguments: ["a.txt", "a.csv", "a.svg"]) func cancellingWritesNothing(name: String) throws {
    let monitor = WorkMonitor()
    monitor.cancel()
    #expect(throws: EpidemicError.cancelled) {
      try folder.export(Run.outbreak(of: 100, steps: 5), as: name, monitor: monitor)
    }
    #expect(folder.names.isEmpty)
  }
}
