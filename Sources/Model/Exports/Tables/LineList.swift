import Commands
import Epidemic
import Platform
import Runs

/// A row of CSV for each infection, in the order caught.
struct LineList: ExportContent {
  private static let header: String =
    "id,source,row,col,caught,sick_from,found,ended,outcome,route,generation,offspring,subgroup,variant,tags\n"

  private let recording: ReplayableRun

  init(of run: Run) throws {
    recording = ReplayableRun(of: run)
    try recording.checkRoomForCases(memoryLimit: run.engine.spareMemory)
  }

  func write(to file: any FileWriter, as job: ExportJob) throws -> String {
    let record: CaseRecord = try recording.cases(memoryLimit: job.memoryLimit, monitor: job.monitor)
    let outcomes: [String] = [""] + CaseRecord.Outcome.allCases.map { "\($0)" }
    let routes: [String] = RouteName.all.map(\.word)
    let subgroups: [String] = record.layout.subgroups?.names.map(CSV.field) ?? []
    let variants: [String] = record.variantNames.map(CSV.field)
    let tags: [String] = (0..<1 << record.tagNames.count).map { (bits: Int) -> String in
      let names: [String] = record.tagNames.enumerated().filter { bits >> $0.offset & 1 == 1 }
        .map(\.element)
      return CSV.field(names.joined(separator: " "))
    }
    var bytes: [UInt8] = Array(Self.header.utf8)
    func add(_ text: String, then end: Unicode.Scalar = ",") {
      bytes.append(contentsOf: text.utf8)
      bytes.append(UInt8(ascii: end))
    }
    func add(_ number: Int?) { add(number.map(String.init) ?? "") }
    var home: Int? = nil
    for id in record.ids {
      let own: CaseRecord.Case = record[id]
      // Cases come tile by tile, so most are in the same box as the one before.
      if let boxes: SubgroupBoxes = record.layout.boxes,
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
