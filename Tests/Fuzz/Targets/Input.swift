import Terminal

extension FuzzTarget {
  /// Bytes give the same events however they arrive, and Ctrl-C gets through after any of them.
  static let input = FuzzTarget(
    name: "input", longestInput: 1_024, seeds: sequences.map { "a" + $0 + "é\r" },
    words: sequences + ["\u{1B}[", "\u{1B}]", "\u{1B}\\", "\u{1B}[201~", "99999999999999999999"]
  ) { bytes in
    var whole = InputDecoder()
    let events = whole.decode(bytes)
    for size in [1, 2 + bytes.count % 7] {
      var split = InputDecoder()
      let pieces = stride(from: 0, to: bytes.count, by: size).map { bytes[$0...].prefix(size) }
      require(pieces.flatMap { split.decode($0) } == events, "pieces of \(size) decode the same")
    }

    // Here 0xFF stands for a gap in the input.
    var halting = InputDecoder()
    for piece in bytes.split(separator: 0xFF) {
      _ = halting.decode(piece) + halting.pause()
      require(!halting.awaitsPause, "one pause is enough")
    }
    var fresh = InputDecoder()
    let interrupt = fresh.decode([3]).last
    require(whole.decode([3]).last == interrupt, "Ctrl-C gets through")
    require(halting.decode([3]).last == interrupt, "Ctrl-C gets through after pauses")
  }

  private static let sequences = [
    "[A", "OB", "[1;2C", "[5~", "[Z", "[<0;10;5M", "[<64;1;1m", "[M !!", "[200~a\r\nb\u{1B}[201~",
    "]11;rgb:ffff/0000/8080\u{7}", "[?62;4c", "[12;40R", "[0n", "[?2026;2$y", "b",
  ].map { "\u{1B}" + $0 }
}
