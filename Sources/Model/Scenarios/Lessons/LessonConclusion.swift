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
