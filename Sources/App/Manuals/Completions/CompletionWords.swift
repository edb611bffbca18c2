import Commands
import Scenarios

/// What every shell offers.
enum CompletionWords {
  static let modes: [Invocation.Mode] = Invocation.Mode.allCases.filter { $0 != .interactive }
  /// Those that take files, but no lesson.
  static let tableModes: [Invocation.Mode] = modes.filter(\.readsTables)
  static let lessons: [Lesson] = Lesson.all

  static func flags(for mode: Invocation.Mode) -> [Flag] {
    Flag.all.filter { $0.modes.contains(mode) }
  }
}

extension Flag {
  /// As typed, the long form first.
  var spellings: [String] { ["--" + name] + (letter.map { ["-\($0)"] } ?? []) }

  var takesFile: Bool { placeholder == "FILE" }

  /// The summary's first sentence, since a menu has one line for it.
  var brief: String { String(summary.split(separator: ". ")[0].trimmingFullStop) }
}

extension Substring {
  fileprivate var trimmingFullStop: Substring { last == "." ? dropLast() : self }
}
