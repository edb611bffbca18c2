import CPlatform

/// What a process has taken so far.
package struct ProcessCost: Sendable {
  package static var current: ProcessCost {
    let cost = platform_cost_so_far()
    return ProcessCost(processorTime: .microseconds(cost.microseconds), peakMemory: cost.peak_bytes)
  }

  /// Of all its threads together.
  package let processorTime: Duration
  /// In bytes.
  package let peakMemory: Int
}
