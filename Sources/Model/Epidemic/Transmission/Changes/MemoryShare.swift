import Synchronization

/// How two runs on different threads keep within one limit: each says what it takes.
package struct MemoryShare: Sendable {
  private final class Claim: Sendable {
    let bytes: Atomic<Int> = Atomic(0)
  }

  private var mine: Claim = Claim()
  private var theirs: Claim = Claim()

  package init() {}

  /// The same, as the other run sees it.
  package var otherSide: MemoryShare {
    var other = self
    (other.mine, other.theirs) = (theirs, mine)
    return other
  }

  var takenByOther: Int { theirs.bytes.load(ordering: .sequentiallyConsistent) }

  package func claim(_ bytes: Int) { mine.bytes.store(bytes, ordering: .sequentiallyConsistent) }
}
