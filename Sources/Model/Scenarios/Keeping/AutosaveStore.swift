import Commands
import Dispatch
import Epidemic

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
