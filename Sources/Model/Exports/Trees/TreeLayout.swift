import Epidemic
import Pictures

/// A line for each case, in an order in which no link crosses a line: under each case come its
/// offspring, the latest first.
struct TreeLayout {
  struct Line {
    let own: CaseRecord.Case
    let sourceRow: Int?
    /// Its illness, in steps. Before that it was exposed.
    let sick: ClosedRange<Int>?
    let end: Int

    var hue: Hue { own.variant == 0 ? .look(.sick) : .variant(own.variant) }
  }

  let lines: [Line]
  let lastStep: Int

  init(of record: CaseRecord) {
    var offspring: [[Int]] = Array(repeating: [], count: record.count + 1)
    for id in record.ids { offspring[record[id].source ?? 0].append(id) }
    var lines: [Line] = []
    var waiting: [(id: Int, sourceRow: Int?)] = offspring[0].reversed().map { ($0, nil) }
    while let (id, sourceRow) = waiting.popLast() {
      let own: CaseRecord.Case = record[id]
      let end: Int = own.ended ?? record.step
      waiting += offspring[id].map { ($0, lines.count) }
      lines.append(
        Line(own: own, sourceRow: sourceRow, sick: own.sickFrom.map { $0...end }, end: end))
    }
    (self.lines, lastStep) = (lines, max(10, lines.map(\.end).max() ?? 0))
  }
}
