#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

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
