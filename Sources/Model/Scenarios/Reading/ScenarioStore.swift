import Commands
import Epidemic
import Platform

/// Where scenarios come from: files, the runs that were kept, and the built-in lessons.
package struct ScenarioStore: Sendable {
  package static var names: [String] { [lastName] + Lesson.all.map(\.name) }

  private static let lastName: String = StateFolder.Series.last.rawValue

  package let files: any Files
  /// For a file that is not Unicode, if no encoding is named.
  package var codePage: String = CodePage.ofUser
  let state: StateFolder?

  /// `isPiped` is for a process whose commands come from a script, and not from a terminal.
  package init(files: any Files, stateFolder: String?, isPiped: Bool = false) {
    self.files = files
    state = stateFolder.map {
      StateFolder(path: $0, files: files, series: isPiped ? .piped : .last)
    }
  }

  /// The first is also called `last`.
  package var keptNames: [String] { state?.names() ?? [] }

  package static func lesson(named name: String) throws -> Scenario? {
    guard let lesson = Lesson.all.first(where: { $0.name == name.cleaned }) else { return nil }
    var scenario = try Scenario(name: lesson.name, bytes: Array(lesson.text.utf8))
    scenario.origin = .lesson
    return scenario
  }

  /// A file of that name comes first.
  package func scenario(
    named name: String, encoding: String? = nil, monitor: WorkMonitor = WorkMonitor()
  ) throws -> Scenario {
    do {
      return try read(name, as: name, in: encoding ?? files.encoding, monitor)
    } catch let problem as FileProblem {
      guard problem == .missing(name) || problem == .isFolder(name) else { throw problem }
      if name.cleaned == Self.lastName { return try lastRun(monitor) }
      if let lesson = try Self.lesson(named: name) { return lesson }
      if let state, state.names().contains(name.cleaned) {
        return try read(state.file(named: name.cleaned), as: name.cleaned, monitor)
      }
      guard problem == .missing(name),
        let meant = Spelling.nearest(to: name.cleaned, among: Self.names + ["run", "sweep"]),
        meant != name.cleaned
      else { throw problem }
      throw Refusal("There is no file \(name). Did you mean '\(meant)'?")
    }
  }

  private func lastRun(_ monitor: WorkMonitor) throws -> Scenario {
    guard let state else {
      throw Refusal("No kept run can be opened here. Use 'save' to give one a name.")
    }
    guard let name = state.names().first else {
      throw Refusal("No run has been kept yet. A run is kept when its simulation ends.")
    }
    var scenario = try read(state.file(named: name), as: "the last run", monitor)
    scenario.origin = .lastRun
    return scenario
  }

  private func read(
    _ path: String, as name: String, in encoding: String? = nil, _ monitor: WorkMonitor
  ) throws -> Scenario {
    let bytes = try files.read(path, atMost: Scenario.largestFile)
    let scenario = try Scenario(
      name: name, bytes: bytes, codePage: encoding ?? codePage, monitor: monitor)
    guard encoding == nil, scenario.encodingRemark != nil,
      let own = Migration.codePage(of: scenario.format), own != codePage
    else { return scenario }
    return try Scenario(name: name, bytes: bytes, codePage: own, monitor: monitor)
  }
}
