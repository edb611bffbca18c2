import Commands
import Epidemic
import Platform
import Runs

/// Comma-separated values, as spreadsheets and pandas read them.
package enum CSV {
  package static func line(_ fields: [String]) -> String {
    fields.map(field).joined(separator: ",") + "\n"
  }

  /// The start of a line, for many that begin alike.
  package static func prefix(_ fields: [String]) -> String {
    fields.map { field($0) + "," }.joined()
  }

  /// Quoted where need be. Text that a spreadsheet would run as a formula gets a leading `'`,
  /// and a character that could steer a terminal is replaced.
  package static func field(_ raw: String) -> String {
    let text = raw.replacingControls { "\n\r\t".unicodeScalars.contains($0) ? $0 : "\u{FFFD}" }
    let first = text.unicodeScalars.first { !$0.properties.isWhitespace }
    let isFormula = first.map("=+-@".unicodeScalars.contains) == true && Double(text) == nil
    let safe = isFormula ? "'" + text : text
    guard isFormula || safe.utf8.contains(where: ",;\"\n\r\t".utf8.contains) else { return safe }
    return "\"" + safe.unicodeScalars.map { $0 == "\"" ? "\"\"" : String($0) }.joined() + "\""
  }
}

extension Export {
  /// The counts at every step. They come from a replay, as a run keeps only a thinned curve.
  static func steps(of recording: ReplayableRun, only: [Metric]?) -> Content {
    var usual = Health.allCases.map { Metric.state(DisplayState($0)) } + [.newCases]
    if recording.status.usesIsolation { usual.append(.state(.isolated)) }
    if recording.status.usesBirths { usual.append(.totalDead) }
    usual += recording.status.rule.model.counts
    return { [columns = only ?? usual] file, job in
      try file.write(CSV.line(["step"] + columns.map(\.name)))
      try job.replay(recording) { grid in
        let cells = try columns.map { try grid.number(of: $0, monitor: job.monitor)?.text ?? "" }
        try file.write(CSV.line([String(grid.step)] + cells))
      }
      return (recording.status.step + 1).counting("row")
    }
  }

  /// A row for each infection, in the order caught.
  static func writeLineList(_ record: CaseRecord, to file: any FileWriter, as job: ExportJob) throws
    -> String
  {
    let header =
      "id,source,row,col,caught,sick_from,found,ended,outcome,route,generation,offspring,subgroup,variant,tags\n"
    let outcomes = [""] + CaseRecord.Outcome.allCases.map { "\($0)" }
    let routes = record.routeNames.map(\.word)
    let subgroups = record.layout.subgroups?.names.map(CSV.field) ?? []
    let variants = record.variantNames.map(CSV.field)
    let tags = (0..<1 << record.tagNames.count).map { bits in
      let names = record.tagNames.enumerated().filter { bits >> $0.offset & 1 == 1 }.map(\.element)
      return CSV.field(names.joined(separator: " "))
    }
    var bytes = Array(header.utf8)
    func add(_ text: String, then end: Unicode.Scalar = ",") {
      bytes.append(contentsOf: text.utf8)
      bytes.append(UInt8(ascii: end))
    }
    func add(_ number: Int?) { add(number.map(String.init) ?? "") }
    var home: Int? = nil
    for id in record.ids {
      let own = record[id]
      // Cases come tile by tile, so most are in the same box as the one before.
      if let boxes = record.layout.boxes,
        home.map({ boxes.all[$0].block.contains(own.place) }) != true
      {
        home = boxes.subgroup(in: Block(own.place))
      }
      add(id)
      add(own.source)
      add(own.place.row + 1)
      add(own.place.column + 1)
      add(own.caught)
      add(own.sickFrom)
      add(own.found)
      add(own.ended)
      add(outcomes[own.outcome?.rawValue ?? 0])
      add(routes[own.route])
      add(own.generation)
      add(own.offspring)
      add(home.map { subgroups[$0] } ?? "")
      add(variants[own.variant])
      add(tags[own.tags], then: "\n")
      guard bytes.count > 1 << 16 else { continue }
      try job.monitor.check()
      try file.write(bytes)
      bytes.removeAll(keepingCapacity: true)
    }
    try file.write(bytes)
    return record.count.counting("case")
  }
}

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
