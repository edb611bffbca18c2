import Commands
import Epidemic
import Platform
import Runs

/// The grid as text: a line for each row and a letter for each person, with spaces between boxes.
enum LetterGrid: ExportContent {
  static let mostPeople: Int = 100_000_000
  /// Copying more than this would hold up the run, so a larger group is replayed instead.
  static let mostPeopleToCopy: Int = 4_000_000

  case copied(lines: [[UInt8]], GroupLayout)
  case replayed(ReplayableRun)

  init(of run: Run) throws(Refusal) {
    let layout = run.status.layout
    guard layout.size <= Self.mostPeople else {
      throw Refusal(
        "A .txt grid holds at most \(Self.mostPeople.people), and this group has "
          + "\(layout.size.grouped). Export a .png, which is scaled to fit.")
    }
    guard layout.size <= Self.mostPeopleToCopy else {
      self = .replayed(ReplayableRun(of: run))
      return
    }
    self = .copied(lines: run.read { grid in (0..<layout.rows).map(grid.line) }, layout)
  }

  func write(to file: any FileWriter, as job: ExportJob) throws -> String {
    switch self {
    case .copied(let lines, let layout):
      for line in lines { try file.write(line) }
      return layout.summary
    case .replayed(let recording):
      try job.replay(recording, every: .max) { grid in
        guard grid.step == recording.status.step else { return }
        for row in 0..<grid.layout.rows {
          try job.monitor.check()
          try file.write(grid.line(row))
        }
      }
      return recording.status.layout.summary
    }
  }
}

extension GridReader {
  fileprivate func line(_ row: Int) -> [UInt8] {
    let letters = DisplayState.allCases.flatMap(\.letter.utf8)
    let strip = picture(of: PictureWindow(top: row, left: 0, height: 1, width: layout.columns))
    let places: [DisplayState?] = (0..<layout.columns).map { strip[0, $0].majority }
    return places.prefix(places.lastIndex { $0 != nil }.map { $0 + 1 } ?? 0)
      .map { $0.map { letters[$0.rawValue] } ?? UInt8(ascii: " ") } + [UInt8(ascii: "\n")]
  }
}

extension GroupLayout {
  fileprivate var summary: String { "\(rows.counting("row")) of \(columns.counting("column"))" }
}
