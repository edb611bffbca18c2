import Synchronization

/// The most that a world and its changer may take.
package final class MemoryLimit {
  package var bytes: Int
  var share: MemoryShare
  /// Told how much is left whenever that is short, so that what only saves time can give way.
  package var onShortage: (_ room: Int) -> Void = { _ in }

  init(bytes: Int, share: MemoryShare) {
    self.bytes = bytes
    self.share = share
  }

  func room(beside used: Int) -> Int { bytes - used - share.takenByOther }

  /// `extra` is given the room that is left.
  func require(beyond used: Int, _ extra: (_ room: Int) -> Int) throws(EpidemicError) {
    let mine = used + extra(room(beside: used))
    share.claim(mine)
    let left = room(beside: mine)
    guard left < 0 else { return onShortage(left) }
    share.claim(used)
    throw .outOfMemory(needed: bytes - left)
  }
}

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
