import Epidemic

/// A run that is kept to compare others with.
package struct KeptRun: Equatable, Sendable {
  package var name: String
  package var status: Status
  package var curve: [StepCounts]
  package var areaCurves: AreaCurves
  package var journal: Journal
  /// Whether the user chose its name.
  package var isNamed: Bool = false
  /// One that a scenario kept goes when another scenario is opened.
  var isFromScenario: Bool = false

  package init(_ run: Run, named name: String = "") {
    self.name = name
    status = run.status
    curve = run.read(\.curve)
    journal = run.journal
    areaCurves = run.read(\.areaCurves)
  }
}

/// What outlasts a run.
package struct Comparisons: Equatable, Sendable {
  package static let mostKept: Int = 6

  /// The run before the last `reset` or `rerun`.
  package private(set) var previous: KeptRun?
  /// The runs that `keep` has pinned, oldest first.
  package private(set) var kept: [KeptRun] = []
  /// The run's curve as far as it has been, after going back and until it takes another course.
  package var ahead: [StepCounts] = [] {
    didSet {
      if ahead != oldValue { revision += 1 }
      if ahead.isEmpty { ending = nil }
    }
  }
  /// The run as it ended, while it has been taken back from there.
  var ending: KeptRun?
  package var overlays: Overlays = Overlays() { didSet { revision += 1 } }
  /// The lesson that the run came from, with the values that it was opened with.
  package var lesson: (name: String, values: [String: String])? { didSet { revision += 1 } }
  /// Goes up with every change to those, which is quicker to compare than they are.
  package private(set) var revision: Int = 0
  /// What `rerun` repeats right after a `reset`.
  var beforeReset: (journal: Journal, promoted: [Journal.Event])?

  package init() {}

  /// Whether it has anything for a chart.
  package var hasCurves: Bool {
    previous != nil || !kept.isEmpty || !ahead.isEmpty || !overlays.observed.isEmpty
  }
  /// What `view compare` shows: the last run that was kept, or else the previous one.
  package var toCompare: KeptRun? {
    guard kept.isEmpty, var run = previous else { return kept.last }
    run.name = "previous run"
    return run
  }

  package var hasRunToRepeat: Bool { beforeReset != nil }

  /// Only those of one simulation can be compared.
  package static func == (one: Comparisons, two: Comparisons) -> Bool {
    one.revision == two.revision
  }

  /// Takes the place of any run with the same name. Says whether there was room.
  package mutating func keep(_ run: KeptRun) -> Bool {
    forget { $0.name.lowercased() == run.name.lowercased() }
    guard kept.count < Self.mostKept else { return false }
    kept.append(run)
    return true
  }

  package mutating func forget(where isForgotten: (KeptRun) -> Bool) {
    kept.removeAll(where: isForgotten)
    revision += 1
  }

  /// Gives the other runs a curve for the count that a chart compares, by a replay if they did not
  /// record it. One that lacks a name in it, or the room, goes without.
  package mutating func record(
    _ count: Metric, lanes: Lanes, memoryLimit: Int, monitor: WorkMonitor
  ) throws {
    func withCurve(_ run: KeptRun) throws -> KeptRun {
      let names = count.areas.flatMap(\.tagNames)
      let isKnown = names.allSatisfy { run.journal.names.role(of: $0) != nil }
      guard isKnown, !run.areaCurves.counts.contains(count) else { return run }
      let replay = Run(run.journal, lanes: lanes, memoryLimit: memoryLimit)
      replay.watched = [count]
      var run = run
      do {
        try replay.advance(to: run.status.step, entries: run.journal.past.count, monitor: monitor)
        run.areaCurves = replay.read(\.areaCurves)
      } catch let error where error as? EpidemicError != .cancelled {}
      return run
    }
    kept = try kept.map(withCurve)
    previous = try previous.map(withCurve)
    revision += 1
  }

  /// Takes over from a scenario's. Returns how many of its runs there was no room for.
  mutating func open(_ scenario: Comparisons) -> Int {
    forget(where: \.isFromScenario)
    if overlays.areFromScenario || scenario.overlays != Overlays() {
      overlays = scenario.overlays
      overlays.areFromScenario = overlays != Overlays()
    }
    previous = scenario.previous
    beforeReset = scenario.beforeReset
    lesson = scenario.lesson
    return scenario.kept.count { run in
      var run = run
      run.isFromScenario = true
      return kept.contains { $0.name == run.name } || !keep(run)
    }
  }

  /// The run takes another course. If the one it leaves had ended, that is the one to compare with.
  /// A setting made right after a `reset` is for the run that `rerun` brings back too.
  mutating func leaveCourse(by event: Journal.Event? = nil) {
    if let ending { keepAsPrevious(ending) }
    ahead = []
    guard case .set(let change) = event, var earlier = beforeReset else {
      beforeReset = nil
      return
    }
    earlier.journal.startingRule = change.applied(to: earlier.journal.startingRule)
    beforeReset = (earlier.journal, earlier.promoted + [.set(change)])
  }

  /// A run that took no step has no curve worth keeping.
  mutating func keepAsPrevious(_ run: KeptRun) {
    if run.curve.count > 1 { (previous, revision) = (run, revision + 1) }
  }
}

/// What a chart shows beside the runs.
package struct Overlays: Equatable, Sendable {
  package static let mostCounts: Int = 4

  /// A curve with no luck: that of the differential equations, or of the run's own kind of time.
  package enum Solution: String, Sendable { case textbook, mean }

  package struct Reported: Equatable, Sendable {
    package let name: String
    package let spans: [Int]

    package init(name: String, spans: [Int]) {
      self.name = name
      self.spans = spans
    }
  }

  /// Counts from a real outbreak.
  package struct Observed: Equatable, Sendable {
    package let name: String
    /// What they count, as `chart` names it.
    package let curve: String
    package let steps: [Int]
    package let values: [Double]
    /// For what is new, whose values are those of one step: the steps that each count covers, and a
    /// name that does not say it was divided by them.
    package var reported: Reported? = nil

    package init(name: String, curve: String, steps: [Int], values: [Double]) {
      self.name = name
      self.curve = curve
      self.steps = steps
      self.values = values
    }
  }

  package var solution: Solution? = nil
  package var observed: [Observed] = []
  /// Those of a scenario go when another is opened.
  var areFromScenario: Bool = false

  /// Whether there are any that the user added, which stay.
  package var areOwn: Bool { !areFromScenario && self != Overlays() }

  package init() {}
}
