import Commands
import Dispatch
import Epidemic
import Platform

/// Keeps one run after another for `load last`: a copy as it goes, and the whole when it ends.
///
/// Invariant: all but `warning` is touched only on `queue`, which is serial.
package final class AutosaveStore: @unchecked Sendable {
  private let folder: StateFolder?
  private let queue: DispatchQueue = DispatchQueue(label: "contagion.autosave", qos: .utility)
  private let name: String
  private let warning: Guarded<String?> = Guarded(nil)
  private var claim: AnyObject?
  private var copied: SavedRun?
  /// The run as a scenario left it. That can be opened again, so it replaces nothing.
  private var untouched: SavedRun?
  private var hasWarned: Bool = false

  package init(for scenarios: ScenarioStore) {
    folder = scenarios.state
    name = "\(folder?.series ?? .last)-" + String(UInt64.random(in: 0 ... .max), radix: 36)
  }

  /// Why a run could not be kept. It is given only once.
  package func takeWarning() -> String? { warning.withLock { $0.take() } }

  /// Returns at once, and calls `done` on another queue.
  package func copy(_ run: SavedRun, then done: @escaping @Sendable () -> Void) {
    queue.async { [self] in
      defer { done() }
      guard run != copied else { return }
      guard isWorthKeeping(run) else { return dropCopy() }
      warnIfItFails { folder in
        try folder.files.makePrivateFolder(folder.live)
        if claim == nil { claim = try folder.files.claim(folder.claim(named: name)) }
        let text = try run.text()
        try folder.files.write(folder.copy(named: name), replacing: true) { try $0.write(text) }
        copied = run
      }
    }
  }

  /// Makes a run the last. `opened` is the scenario that takes its place, if one does.
  package func keep(_ run: SavedRun, replacedBy opened: SavedRun? = nil) {
    queue.sync {
      defer { untouched = opened }
      guard isWorthKeeping(run) else { return dropCopy() }
      warnIfItFails { folder in
        try folder.keep(run.text())
        dropCopy()
      }
      // If that failed, the copy is better than nothing.
      claim = nil
    }
  }

  private func isWorthKeeping(_ run: SavedRun) -> Bool {
    !(run.journal.past.isEmpty && run.journal.pending.isEmpty) && !run.isSameRun(as: untouched)
  }

  private func dropCopy() {
    if copied != nil || claim != nil { folder?.removeCopy(named: name) }
    claim = nil
    copied = nil
  }

  private func warnIfItFails(_ work: (StateFolder) throws -> Void) {
    do {
      try folder.map(work)
    } catch {
      guard !hasWarned else { return }
      hasWarned = true
      warning.withLock { $0 = "This run is not being kept for 'load last'. \(error)" }
    }
  }
}

/// Where runs are kept. The newest made at a terminal is `last.txt`, and those before it are numbered as
/// they give way: `last-1.txt` and on. Piped runs are a series of their own, and so displace none of those.
///
/// `live` has a copy of each run that has not ended. A live run holds a claim, which the system drops
/// however its process ends, so a copy with no claim was cut off.
struct StateFolder: Sendable {
  enum Series: String { case last, piped }

  /// Of each series.
  private static let mostRuns: Int = 10
  /// Another process may take a name first.
  private static let attempts: Range<Int> = 0..<20

  let path: String
  let files: any Files
  /// That of this process's runs.
  let series: Series
  private let hasKept: Guarded<Bool> = Guarded(false)

  var live: String { path + "/live" }

  func file(named name: String) -> String { "\(path)/\(name).txt" }
  func copy(named name: String) -> String { "\(live)/\(name).txt" }
  func claim(named name: String) -> String { "\(live)/\(name).claim" }

  /// Of every run that has ended, first the one that `load last` means. For a script that has ended a
  /// run of its own, that is the one.
  func names() -> [String] {
    takeInAbandoned()
    guard series == .piped, hasKept.withLock({ $0 }) else {
      return names(in: .last) + names(in: .piped)
    }
    return names(in: .piped) + names(in: .last).filter { $0 != Series.last.rawValue }
  }

  /// Makes a run the newest. The same run is not kept twice.
  func keep(_ text: String) throws {
    try files.makePrivateFolder(path)
    takeInAbandoned()
    let bytes = Array(text.utf8)
    try add(to: series) { newest in
      try files.write(newest, replacing: false) { try $0.write(bytes) }
    }
    for name in names(in: series).dropFirst()
    where (try? files.read(file(named: name), atMost: bytes.count)) == bytes {
      files.remove(file(named: name))
    }
    dropOldest(of: series)
    hasKept.withLock { $0 = true }
  }

  func removeCopy(named name: String) {
    files.remove(copy(named: name))
    files.remove(claim(named: name))
  }

  /// Newest first.
  private func names(in series: Series) -> [String] {
    let newest = series.rawValue
    return (files.isFile(file(named: newest)) ? [newest] : [])
      + numbers(in: series).map { "\(newest)-\($0)" }
  }

  private func numbers(in series: Series) -> [UInt32] {
    let prefix = series.rawValue + "-"
    return stems(in: path).filter { $0.hasPrefix(prefix) }
      .compactMap { UInt32($0.dropFirst(prefix.count)) }.sorted(by: >)
  }

  private func stems(in folder: String) -> [String] {
    files.names(in: folder).filter { $0.hasSuffix(".txt") }.map { String($0.dropLast(4)) }
  }

  /// No step replaces a file, so processes that end together lose nothing, even without locks.
  private func add(to series: Series, by make: (_ path: String) throws -> Void) throws {
    let newest = file(named: series.rawValue)
    for _ in Self.attempts {
      let number = Int(numbers(in: series).first ?? 0) + 1
      files.move(newest, to: file(named: "\(series.rawValue)-\(number)"))
      do { return try make(newest) } catch FileProblem.exists { continue }
    }
    throw FileProblem.exists(newest)
  }

  private func dropOldest(of series: Series) {
    for name in names(in: series).dropFirst(Self.mostRuns) { files.remove(file(named: name)) }
  }

  /// Oldest first. Without locks, no copy is known to be abandoned.
  private func takeInAbandoned() {
    for name in stems(in: live) where files.isUnclaimed(claim(named: name)) {
      let series: Series = name.hasPrefix(Series.piped.rawValue) ? .piped : .last
      try? add(to: series) { newest in
        guard files.move(copy(named: name), to: newest) else { throw FileProblem.missing(newest) }
        files.remove(claim(named: name))
      }
    }
  }
}
