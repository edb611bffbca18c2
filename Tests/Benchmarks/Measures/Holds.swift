import Epidemic
import RunShorthand
import Runs

/// Notes the longest read and the longest write.
private final class TimedGrid: GridAccess {
  private let grid: BareGrid
  var longest = (read: 0.0, write: 0.0)

  init(_ grid: Grid) {
    self.grid = BareGrid(grid)
  }

  func read<Result>(_ body: (GridReader) throws -> Result) rethrows -> Result {
    let start = ContinuousClock.now
    defer { longest.read = max(longest.read, start.duration(to: .now) / .seconds(1)) }
    return try grid.read(body)
  }

  func write<Result>(_ body: (inout Grid) throws -> Result) rethrows -> Result {
    let start = ContinuousClock.now
    defer { longest.write = max(longest.write, start.duration(to: .now) / .seconds(1)) }
    return try grid.write(body)
  }
}

extension Benchmark {
  /// A frame waits for the write in progress, and a typed edit for the slice in progress.
  static let holds = Benchmark(name: "holds") { _ in
    let journal = Outbreak().journal
    let rounds = try (0..<3).map { _ in
      let grid = TimedGrid(Grid(journal))
      let run = Run(journal, in: grid, lanes: Lanes(count: Outbreak.cores))
      try run.apply(Edit(.infect, [.random(.share(Chance(percent: 1)))]))
      let edit = grid.longest.write
      grid.longest = (0, 0)
      try run.advance { _ in true }
      return [edit, grid.longest.write, grid.longest.read]
    }
    let names = ["The write of", "Longest write of a step after", "Longest slice of a step after"]
    return names.enumerated().map { index, name in
      let time = rounds.map { $0[index] }.min() ?? .infinity
      return Row(
        measure: "\(name) `infect random 1%`, 10^8 people", result: time.duration,
        target: "within a frame (16.7 ms)", isMet: time <= 1.0 / 60)
    }
  }
}
