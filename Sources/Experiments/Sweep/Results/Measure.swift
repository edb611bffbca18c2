import Commands
import Epidemic
import Runs
import Scenarios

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

  /// A mistyped tag, or a place outside the group, would count 0 in every run.
  func check(against script: Script) throws(Refusal) {
    guard case .count(let count) = source else { return }
    let tags: Set<String> = script.knownTags
    do throws(Refusal) {
      for area in count.areas {
        for tag in area.tagNames { try TagName.check(tag, among: tags) }
        _ = try area.check(in: script.layout)
      }
    } catch {
      throw Self.refusal(of: name, error)
    }
  }

  func value(in run: Run, status: Status, monitor: WorkMonitor) throws -> Int {
    switch source {
    case .column(let column): column.value(status)
    case .count(let count): try run.read { try $0.value(of: count, monitor: monitor) }
    }
  }

  private static func refusal(of text: String, _ cause: Refusal) -> Refusal {
    Refusal(
      "--measure cannot summarise \(text.quoted). Use a count such as 'dead in row 1', or one of: "
        + "\(columns.map(\.name).joined(separator: ", ")). As a count: \(cause)")
  }
}
