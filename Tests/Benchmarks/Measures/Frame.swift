extension Benchmark {
  /// All of a frame at `zoom fit`: the snapshot, the drawing, the difference and the write.
  static let frame = Benchmark(name: "frame") { _ in
    let sides = try [("8.1B", "45000,45000 22500"), ("10k", "50,50 25")].map { size, circle in
      let session = try Session("-n \(size) -f 3 -t 1 --no-animation")
      try session.enter("infect circle \(circle); step 5; zoom fit", until: "Step 5")
      return {
        let before = session.scheduling.seconds
        for index in 0..<20 {
          let chance = "chance \(index + 10)%"
          session.send("\u{1B}[200~set \(chance)\n\u{1B}[201~")
          try session.wait(chance) { $0[2].contains(chance) }
        }
        return (session.scheduling.seconds - before) / 20
      }
    }
    let times = try best(of: 5, sides)
    return [
      Row(
        "Processor time to show a change at `zoom fit`, 8.1 billion against 10,000 people",
        ratio: times[0] / times[1], of: "\(times[0].duration) against \(times[1].duration)",
        atMost: 2)
    ]
  }
}
