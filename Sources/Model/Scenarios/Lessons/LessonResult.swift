import Commands
import Epidemic
import Runs

/// The figures of a lesson's run, for its answer.
struct LessonResult {
  /// Lessons that replay their run are of small groups.
  private static let replayMemory: Int = 64 << 20

  let run: Run
  let status: Status
  let values: [String: String]

  var cases: String { status.totalCases.counting("case") }
  var peak: String { status.peak.sick.grouped }
  var steps: String { status.step.counting("step") }
  var healthy: Int { status.census[.healthy] }
  var infected: String { status.everInfected.percent(of: status.layout.size) }
  /// Whether it reached more than a fifth of those who could catch it.
  var tookOff: Bool { 5 * status.everInfected > status.everInfected + healthy }

  var record: CaseRecord? {
    try? ReplayableRun(of: run).cases(memoryLimit: Self.replayMemory, monitor: WorkMonitor())
  }

  /// How many subgroups have had a case, and how many have people.
  var subgroupsReached: (Int, Int) {
    let all: [Census] = (try? run.read { try $0.censusOfSubgroups(monitor: WorkMonitor()) }) ?? []
    let (ill, well): ([Int], [Int]) = (
      all.map { $0[.recovered] + $0[.dead] + $0[.sick] }, all.map { $0[.healthy] + $0[.vaccinated] }
    )
    return (ill.count { $0 > 0 }, zip(ill, well).count { $0 + $1 > 0 })
  }

  func count(_ area: String) -> Int {
    (try? Count(parsing: area)).map { count in run.read { $0.value(of: count) } } ?? 0
  }

  /// The share of an area's people who are no longer healthy.
  func infected(in area: String) -> String {
    let all: Int = count(area)
    return (all - count(area + " in healthy") - count(area + " in vaccinated")).percent(of: all)
  }

  /// Words about a run that the lesson kept, or none if that has been forgotten.
  func kept(_ name: String, _ words: (Status) -> String) -> String {
    run.comparisons.kept.first { $0.name == name }.map { words($0.status) } ?? ""
  }

  /// The first step with so many in an area, in this run or a kept one.
  func step(when area: String, reaches level: Int, inKept name: String? = nil) -> Int? {
    let kept: Journal? = run.comparisons.kept.first { $0.name == name }?.journal
    guard let journal: Journal = name == nil ? run.journal : kept,
      let count: Count = try? Count(parsing: area)
    else { return nil }
    let replay: Run = Run(journal, lanes: .single, memoryLimit: Self.replayMemory)
    try? replay.advance(to: RunCommand.endlessFinishLimit) { $0.value(of: count) < level }
    return replay.read { $0.value(of: count) >= level ? $0.step : nil }
  }
}
