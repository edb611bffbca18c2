import Epidemic
import RunShorthand

extension Benchmark {
  /// The model's part of a frame at `zoom fit`, on a large terminal, in mid-outbreak.
  static let picture = Benchmark(name: "picture") { _ in
    let sides = try [Outbreak.earth, 10_000].map { size in
      let run = try Outbreak(size: size).start()
      let layout = run.status.layout
      try run.apply(Edit(.infect, [.circle(layout.center, radius: layout.rows / 4)]))
      try run.advance(to: 5)
      let window = PictureWindow(fitting: layout, height: 100, width: 200)
      return { seconds { _ = run.read { $0.snapshot(of: [window]) } } }
    }
    let times = try best(of: 200, sides)
    return [
      Row(
        "Snapshot at `zoom fit`, 8.1 billion against 10,000 people", ratio: times[0] / times[1],
        of: "\(times[0].duration) against \(times[1].duration)", atMost: 2)
    ]
  }
}
