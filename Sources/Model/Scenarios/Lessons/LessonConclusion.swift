import Commands
import Epidemic
import Runs

/// What a lesson says when its run is over.
package struct LessonConclusion: Equatable, Sendable {
  package let answer: String
  /// A variant that has not just been played, and the next lesson.
  package let ways: String

  /// `nil` unless the run came from a lesson and is over.
  package init?(of run: Run) {
    guard let (name, values) = run.comparisons.lesson, case let status:Status = run.status,
      status.state(isPaused: true) == .over,
      let index: Int = Lesson.all.firstIndex(where: { $0.name == name })
    else { return nil }
    let lesson: Lesson = Lesson.all[index]
    answer = lesson.answer(LessonResult(run: run, status: status, values: values))

    /// A `rerun` may have changed a setting since the lesson was opened.
    func isInForce(_ assignment: Substring) -> Bool {
      let (name, value): (String, String) = assignment.nameAndValue
      guard let setting: Setting = Setting.named(name) else {
        return values[name]?.cleaned == value
      }
      return (try? setting.change(to: value)) == setting.current(status.rule)
    }
    let played: Int? = lesson.variants.lastIndex { $0.split(separator: " ").allSatisfy(isInForce) }
    let variant: String? = lesson.variants.dropFirst(played.map { $0 + 1 } ?? 0).first
    let next: String =
      Lesson.all.dropFirst(index + 1).first.map { "Next: 'play \($0.name)'." }
      ?? "That was the last: 'lessons'."
    ways = (variant.map { "Try 'play \(name) \($0)'. " } ?? "") + next
  }

  package var lines: [String] { [answer, ways] }
}

/// The figures of a lesson's run, for its answer.
struct LessonResult {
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
}
