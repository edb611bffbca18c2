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
