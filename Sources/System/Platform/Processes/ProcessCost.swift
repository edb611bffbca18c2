import CPlatform

/// What a process has taken so far.
package struct ProcessCost: Sendable {
  package static var current: ProcessCost {
    ProcessCost(
      processorTime: .microseconds(platform_processor_microseconds()),
      peakMemory: platform_peak_memory())
  }

  /// Of all its threads together.
  package let processorTime: Duration
  /// In bytes.
  package let peakMemory: Int

  package init(processorTime: Duration, peakMemory: Int) {
    self.processorTime = processorTime
    self.peakMemory = peakMemory
  }
}
