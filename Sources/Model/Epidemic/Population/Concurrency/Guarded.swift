import Dispatch

/// A value behind a serial queue. Thread Sanitizer follows that, as on Linux it cannot follow `Mutex`.
///
/// Invariant: the value is touched only on `queue`.
package final class Guarded<Value: Sendable>: @unchecked Sendable {
  private let queue: DispatchQueue = DispatchQueue(label: "contagion.guarded")
  private var value: Value

  package init(_ value: Value) {
    self.value = value
  }

  package func withLock<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
    try queue.sync { try body(&value) }
  }

  /// For a value that is worked out when it is first wanted.
  func cached<Wrapped>(_ make: () -> Wrapped) -> Wrapped where Value == Wrapped? {
    withLock { (kept: inout Wrapped?) -> Wrapped in
      let known: Wrapped = kept ?? make()
      kept = known
      return known
    }
  }
}
