/// The people, and where their outbreak has got to: its rule, its step and its history. It is not
/// thread-safe: replays and sweeps use it bare, and the screen reaches it through `ThreadSafeGrid`.
///
/// Only a write is handed this. A read is handed a `GridReader`.
package final class Grid {
  let people: People
  var progress: RunProgress

  /// Everyone healthy. Costs nothing per person or per tile.
  package init(size: Int, seed: UInt64, rule: Rule) {
    people = People(GroupLayout(size: size))
    progress = RunProgress(seed: seed, rule: rule)
    people.makeRoom(for: rule)
  }

  package var reader: GridReader { GridReader(self) }
}
