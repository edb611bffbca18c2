import Commands
import Epidemic
import Platform

/// Where scenarios come from: files, the last run that ended, and the built-in lessons.
package struct ScenarioStore: Sendable {
  package static var names: [String] { [lastName] + Lesson.all.map(\.name) }

  private static let lastName: String = "last"

  package let files: any Files
  let state: StateFolder?

  package init(files: any Files, stateFolder: String?) {
    self.files = files
    state = stateFolder.map { StateFolder(path: $0, files: files) }
  }

  /// A file of that name comes first.
  package func scenario(named name: String, monitor: WorkMonitor = WorkMonitor()) throws -> Scenario
  {
    do {
      return try read(name, as: name, monitor)
    } catch let problem as FileProblem {
      guard problem == .missing(name) || problem == .isFolder(name) else { throw problem }
      if name.cleaned == Self.lastName { return try lastRun(monitor) }
      if let lesson = Lesson.all.first(where: { $0.name == name.cleaned }) {
        var scenario: Scenario = try Scenario(name: lesson.name, bytes: Array(lesson.text.utf8))
        scenario.origin = .lesson
        return scenario
      }
      guard problem == .missing(name),
        let meant = Spelling.nearest(to: name.cleaned, among: Self.names + ["run", "sweep"]),
        meant != name.cleaned
      else { throw problem }
      throw Refusal("There is no file \(name). Did you mean '\(meant)'?")
    }
  }

  private func lastRun(_ monitor: WorkMonitor) throws -> Scenario {
    let none = Refusal("No run has been kept yet. A run is kept when its simulation ends.")
    guard let state else { throw none }
    do {
      var scenario: Scenario = try read(state.latest, as: "the last run", monitor)
      scenario.origin = .lastRun
      return scenario
    } catch FileProblem.missing {
      throw none
    }
  }

  private func read(_ path: String, as name: String, _ monitor: WorkMonitor) throws -> Scenario {
    try Scenario(
      name: name, bytes: try files.read(path, atMost: Scenario.largestFile), monitor: monitor)
  }
}
