import Commands
import Epidemic
import Runs

/// What `--measure` can summarise: a column that every results file has, or any count.
struct Measure: Sendable {
  struct Column: Sendable {
    let name: String
    let value: @Sendable (Status) -> Int
  }

  private enum Source {
    case column(Column)
    case count(Count)
  }

  static let steps: Column = Column(name: "steps") { $0.step }

  /// The columns after `state`, in order.
  static let counts: [Column] =
    Health.allCases.map { health in Column(name: health.name) { $0.census[health] } } + [
      Column(name: "total_cases") { $0.totalCases },
      Column(name: "peak_sick") { $0.peak.sick },
      Column(name: "peak_step") { $0.peak.step },
    ]

  static let columns: [Column] = [steps] + counts
  /// Those that no single step has.
  static let wholeRunColumns: [String] = ["steps", "peak_sick", "peak_step"]
  /// A further column of any sweep with births. In any other it equals `dead`.
  static let totalDead: Column = Column(name: Count.totalDead.text) { $0.totalDead }
  static let deadWithBirths: String =
    "With births, 'dead' counts only the places not yet refilled. For everyone who died, use total_dead."

  /// As it heads its column.
  let name: String
  private let source: Source

  init(_ text: String) throws(Refusal) {
    let key: String = text.cleaned.replacingSpaces
    if let column: Column = Self.columns.first(where: { $0.name.replacingSpaces == key }) {
      (name, source) = (column.name, .column(column))
      return
    }
    let count: Count
    do { count = try Count(parsing: text) } catch { throw Self.refusal(of: text, error) }
    (name, source) = (count.text, .count(count))
  }

  /// `nil` for one of the columns.
  var count: Count? { if case .count(let count) = source { count } else { nil } }

  /// Whether it counts the places of the dead, which births fill again.
  var countsDead: Bool {
    name == Health.dead.name || count?.areas.flatMap(\.forms).contains(.state(.dead)) == true
  }

  /// Its course over time, if a single step has it.
  var curve: Curve? { Self.wholeRunColumns.contains(name) ? nil : try? Curve.columns(in: name)[0] }

  func value(in run: Run, status: Status, monitor: WorkMonitor) throws -> Int {
    switch source {
    case .column(let column): column.value(status)
    case .count(let count): try run.read { try $0.value(of: count, monitor: monitor) }
    }
  }

  static func refusal(of text: String, _ cause: Refusal) -> Refusal {
    Refusal(
      "--measure cannot summarise \(text.quoted). Use a count such as 'dead in row 1', or one of: "
        + "\((columns + [totalDead]).map(\.name).joined(separator: ", ")). As a count: \(cause)")
  }
}
