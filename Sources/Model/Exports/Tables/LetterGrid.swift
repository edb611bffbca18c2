import Commands
import Epidemic
import Platform
import Runs

extension Export {
  private static let mostLetters: Int = 100_000_000

  /// The grid as text: a line for each row and a letter for each person, with spaces between boxes.
  /// Copying more than `mostToCopy` would hold up the run, so a larger group is replayed instead.
  static func letters(of run: Run, mostToCopy: Int = 4_000_000) throws(Refusal) -> Content {
    let layout = run.status.layout
    guard layout.size <= mostLetters else {
      throw Refusal(
        "A .txt grid holds at most \(mostLetters.people), and this group has "
          + "\(layout.size.grouped). Export a .png, which is scaled to fit.")
    }
    let summary = "\(layout.rows.counting("row")) of \(layout.columns.counting("column"))"
    guard layout.size > mostToCopy else {
      let lines = run.read { grid in (0..<layout.rows).map(grid.line) }
      return { file, _ in
        for line in lines { try file.write(line) }
        return summary
      }
    }
    return { [recording = ReplayableRun(of: run)] file, job in
      try job.replay(recording, every: .max) { grid in
        for row in 0..<layout.rows where grid.step == recording.status.step {
          try job.monitor.check()
          try file.write(grid.line(row))
        }
      }
      return summary
    }
  }
}

extension GridReader {
  fileprivate func line(_ row: Int) -> [UInt8] {
    let letters = DisplayState.allCases.flatMap(\.letter.utf8)
    let strip = picture(of: PictureWindow(top: row, left: 0, height: 1, width: layout.columns))
    let places = (0..<layout.columns).map { strip[0, $0].majority }
    return places.prefix(places.lastIndex { $0 != nil }.map { $0 + 1 } ?? 0)
      .map { $0.map { letters[$0.rawValue] } ?? UInt8(ascii: " ") } + [UInt8(ascii: "\n")]
  }
}
