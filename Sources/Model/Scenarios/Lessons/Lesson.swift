/// A scenario that is built into the program and opens by name.
package struct Lesson: Sendable {
  package let name: String
  /// The question that it answers.
  package let title: String
  package let text: String
  /// What to type after `play NAME` to see it go another way.
  package let variants: [String]
  /// The answer to its question, from the run that has just ended, whatever was changed in it.
  let answer: @Sendable (LessonResult) -> String

  /// In the order in which a class would take them.
  package static let all: [Lesson] = Syllabus.units.flatMap(\.entries).map(\.lesson)

  /// What `examples` prints.
  package static var listing: [String] {
    let width = all.map(\.name.count).max() ?? 0
    return all.map { $0.name + String(repeating: " ", count: width + 2 - $0.name.count) + $0.title }
      + ["Open one with 'play NAME', or from a shell with 'contagion NAME'."]
  }
}
