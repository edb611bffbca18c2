import Dispatch
import Libc
import Synchronization

/// Spreads work over several threads with `concurrentPerform`. One thread uses it at a time.
///
/// Invariant: `job` is written only while `phase` is even and no lane is `inside`, and read only
/// by a lane that is `inside` and has then seen the odd phase.
package final class Lanes: @unchecked Sendable {
  package static var single: Lanes { Lanes(count: 1) }

  /// Handing over fewer items than this costs more than it saves.
  static var grain: Int { 8 }

  private static let cores: Int = sysconf(Int32(_SC_NPROCESSORS_ONLN))

  private final class Cursor {
    let next: Atomic<Int> = Atomic(0)
    /// Keeps each lane's cursor on a cache line of its own.
    private let padding: InlineArray<14, Int> = InlineArray(repeating: 0)
  }

  package let count: Int
  private let cursors: [Cursor]
  private var job: ((Int) -> Void)?
  private let phase: Atomic<Int> = Atomic(0)
  private let inside: Atomic<Int> = Atomic(0)
  private let isWarm: Atomic<Bool> = Atomic(false)

  package init(count: Int) {
    // Lanes beyond the cores only wait their turn, and would make every slice longer.
    self.count = min(count, max(Self.cores, 8))
    cursors = (0..<self.count).map { _ in Cursor() }
  }

  /// Calls `body` with parts of `0..<items` and the number of the lane that has each.
  ///
  /// A lane starts on its own stretch, whose tiles it probably has in its cache from the last
  /// step, and then helps with the others.
  func share(_ items: Int, _ body: (Range<Int>, Int) -> Void) {
    guard count > 1, items > 2 * Self.grain else { return body(0..<items, 0) }
    for lane in 0..<count { cursors[lane].next.store(items * lane / count, ordering: .relaxed) }
    onEveryLane { lane in
      for offset in 0..<count {
        let stretch = (lane + offset) % count
        let (cursor, end) = (cursors[stretch], items * (stretch + 1) / count)
        while case let start = cursor.next.add(Self.grain, ordering: .relaxed).oldValue, start < end
        {
          body(start..<min(start + Self.grain, end), lane)
        }
      }
    }
  }

  func map<Item, Result>(_ items: [Item], _ transform: (Item) -> Result) -> [Result] {
    Array(unsafeUninitializedCapacity: items.count) { buffer, initialized in
      let results = buffer
      share(items.count) { part, _ in
        for index in part { results.initializeElement(at: index, to: transform(items[index])) }
      }
      initialized = items.count
    }
  }

  /// A step can be shorter than the time that the system takes to wake a thread, so steps taken
  /// back to back share one `concurrentPerform`.
  func repeatWhileTrue(warmIf isWorthIt: @autoclosure () -> Bool, _ body: () throws -> Bool) throws
  {
    while try body() {
      guard count > 1, isWorthIt() else { continue }
      var outcome = Result<Bool, any Error>.success(true)
      // In short bursts, so that a lane that gave up waiting is soon called back.
      let end = DispatchTime.now() + .milliseconds(20)
      keepWarm {
        while case .success(true) = outcome, DispatchTime.now() < end {
          outcome = Result(catching: body)
        }
      }
      guard try outcome.get() else { return }
    }
  }

  /// Keeps the lanes' threads awake while `body` runs.
  private func keepWarm(_ body: () -> Void) {
    guard count > 1, !isWarm.exchange(true, ordering: .relaxed) else { return body() }
    let arrivals = Atomic(0)
    Self.concurrentPerform(count) { _ in
      // The first to arrive leads, so nothing waits for a thread that may never come.
      let lane = arrivals.add(1, ordering: .relaxed).oldValue
      guard lane == 0 else { return follow(as: lane) }
      body()
      isWarm.store(false, ordering: .relaxed)
    }
  }

  private func onEveryLane(_ work: (Int) -> Void) {
    guard isWarm.load(ordering: .relaxed) else { return Self.concurrentPerform(count, work) }
    withoutActuallyEscaping(work) { work in
      job = work
      phase.add(1, ordering: .sequentiallyConsistent)
      work(0)
      phase.add(1, ordering: .sequentiallyConsistent)
      var spin = SpinWait()
      while inside.load(ordering: .sequentiallyConsistent) > 0 { spin.wait() }
      job = nil
    }
  }

  private func follow(as lane: Int) {
    var (done, spin) = (0, SpinWait())
    while isWarm.load(ordering: .relaxed), !spin.hasRunOut {
      let current = phase.load(ordering: .relaxed)
      guard current != done, !current.isMultiple(of: 2) else {
        spin.wait()
        continue
      }
      inside.add(1, ordering: .sequentiallyConsistent)
      if phase.load(ordering: .sequentiallyConsistent) == current { job?(lane) }
      inside.subtract(1, ordering: .sequentiallyConsistent)
      (done, spin) = (current, SpinWait())
    }
  }

  /// Callers keep their lanes apart by tile, which the compiler cannot see.
  private static func concurrentPerform(_ count: Int, _ work: (Int) -> Void) {
    withoutActuallyEscaping(work) { work in
      nonisolated(unsafe) let work = work
      DispatchQueue.concurrentPerform(iterations: count) { work($0) }
    }
  }
}

/// Waits for another lane: at first by spinning, then by offering the core to other threads.
struct SpinWait {
  private var waits: Int = 0

  /// After a millisecond or so with no work, a lane is better off asleep.
  var hasRunOut: Bool { waits > 6_000 }

  mutating func wait() {
    waits += 1
    if waits > 2_000 { sched_yield() }
  }
}
