import Commands
import Epidemic
import Runs

/// A scenario that is built into the program and opens by name.
///
/// What it says at a time fits the two rows that an 80-column window has for it.
package struct Lesson: Sendable {
  package let name: String
  /// The question that it answers.
  package let title: String
  package let text: String
  /// What to type after `play NAME` to see it go another way.
  package let variants: [String]
  /// A question for a class, and what to type after `play NAME` for its answer.
  package let exercise: (question: String, rest: String)
  /// The answer to its question, from the run that has just ended, whatever was changed in it.
  let answer: @Sendable (LessonResult) -> String

  /// In the order in which a class would take them. docs/lessons.md says what each should show.
  package static let units: [(title: String, lessons: [Lesson])] = [
    ("Spreading", [.wave, .sir, .flatten, .chain]),
    ("Immunity", [.ring, .traveller, .threshold, .shield]),
    ("Fighting it", [.lockdown, .masks, .isolation, .tracing, .superspreaders]),
    ("Who meets whom", [.towns, .ages, .world]),
    ("Networks", [.households, .hubs, .smallWorld]),
    ("Over the years", [.cycles, .variant]),
    ("Other models", [.carriers, .ebola, .cholera, .malaria]),
    ("Models and data", [.textbook, .diseases, .school]),
  ]
  package static let all: [Lesson] = units.flatMap(\.lessons)

  package var exerciseCommand: String { "play " + name + exercise.rest }

  /// What `examples` prints.
  package static var listing: [String] {
    let width = all.map(\.name.count).max() ?? 0
    return all.map { $0.name + String(repeating: " ", count: width + 2 - $0.name.count) + $0.title }
      + ["Open one with 'play NAME', or from a shell with 'contagion NAME'."]
  }
}

/// What a lesson says when its run is over.
package struct LessonConclusion: Equatable, Sendable {
  package let answer: String
  /// A variant that has not just been played, and the next lesson.
  package let ways: String

  /// `nil` unless the run came from a lesson and is over.
  package init?(of run: Run) {
    guard let (name, values) = run.comparisons.lesson, case let status:Status = run.status,
      status.state(isPaused: true) == .over,
      let index = Lesson.all.firstIndex(where: { $0.name == name })
    else { return nil }
    let lesson = Lesson.all[index]
    answer = lesson.answer(LessonResult(run: run, status: status, values: values))

    /// A `rerun` may have changed a setting since the lesson was opened.
    func isInForce(_ assignment: Substring) -> Bool {
      let (name, value) = assignment.nameAndValue
      guard let setting = Setting.named(name) else { return values[name]?.cleaned == value }
      return (try? setting.change(to: value)) == setting.current(status.rule)
    }
    let played = lesson.variants.lastIndex { $0.split(separator: " ").allSatisfy(isInForce) }
    let variant = lesson.variants.dropFirst(played.map { $0 + 1 } ?? 0).first
    let next =
      Lesson.all.dropFirst(index + 1).first.map { "Next: 'play \($0.name)'." }
      ?? "That was the last: 'lessons'."
    ways = (variant.map { "Try 'play \(name) \($0)'. " } ?? "") + next
  }

  package var lines: [String] { [answer, ways] }
}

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
    let ill = all.map { $0[.recovered] + $0[.dead] + $0[.sick] }
    let well = all.map { $0[.healthy] + $0[.vaccinated] }
    return (ill.count { $0 > 0 }, zip(ill, well).count { $0 + $1 > 0 })
  }

  /// As the run ended, or one state's or stock's part of that.
  func r0(from name: String? = nil) -> Double {
    let parts = run.read(\.r0)?.parts.filter { name == nil || $0.name == name } ?? []
    return parts.reduce(0) { $0 + $1.cases }
  }

  func count(_ area: String) -> Int {
    (try? Metric(parsing: area)).map { count in run.read { $0.value(of: count) } } ?? 0
  }

  /// The share of an area's people who are no longer healthy.
  func infected(in area: String) -> String {
    let all = count(area)
    return (all - count(area + " in healthy") - count(area + " in vaccinated")).percent(of: all)
  }

  /// Words about a run that the lesson kept, or none if that has been forgotten.
  func kept(_ name: String, _ words: (Status) -> String) -> String {
    run.comparisons.kept.first { $0.name == name }.map { words($0.status) } ?? ""
  }

  /// The first step with so many in an area, in this run or a kept one.
  func step(when area: String, reaches level: Int, inKept name: String? = nil) -> Int? {
    let kept = run.comparisons.kept.first { $0.name == name }?.journal
    guard let journal = name == nil ? run.journal : kept, let count = try? Metric(parsing: area)
    else { return nil }
    let replay = Run(journal, lanes: .single, memoryLimit: Self.replayMemory)
    try? replay.advance(to: RunCommand.endlessFinishLimit) { $0.value(of: count) < level }
    return replay.read { $0.value(of: count) >= level ? $0.step : nil }
  }
}
