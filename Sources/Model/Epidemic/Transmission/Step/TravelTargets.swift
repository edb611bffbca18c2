import Dispatch

/// The people whom travelling contacts reach in a step. Lanes hand them in by the batch.
final class TravelTargets {
  private let tiling: Tiling
  private let queue: DispatchQueue = DispatchQueue(label: "contagion.travellers")
  /// Read it only while no lane is spreading.
  private(set) var reached: Selection?

  init(_ tiling: Tiling) {
    self.tiling = tiling
  }

  /// Takes people by their number, or by the bits of their `TileSpot`s.
  func land(_ people: ZeroedBuffer<UInt64>.Cells, count: Int, areSpots: Bool = false) {
    guard count > 0 else { return }
    queue.sync {
      let selection = reached ?? Selection(tiling)
      if areSpots {
        selection.insert(spots: people, count: count)
      } else {
        selection.insert(people, count: count)
      }
      reached = selection
    }
  }

  func clear() { reached?.removeAll() }

  /// Gives the memory back too.
  func discard() { reached = nil }
}
