import Commands
import Platform

/// Counts from a real outbreak, each at its step.
package struct DataSet: Equatable, Sendable {
  package struct Point: Equatable, Sendable {
    package let step: Int
    package let value: Double
  }

  package static let largestFile: Int = 10_000_000

  /// The file's name and the column's. Both are the user's own text.
  package let name: String
  package let column: String
  /// What they count: one of `DataOptions.counts`.
  package let count: Curve
  /// Earliest first, and never empty. A gap has none. `from` can put some before step 0.
  package let points: [Point]
  /// The steps from one row to the next, at their closest: what a row of new cases covers.
  package let interval: Int
  /// About whatever was left out, or could have been read another way.
  package let warnings: [String]

  /// Reads a file, or the built-in data of that name if there is no such file.
  package init(named name: String, in files: any Files, options: DataOptions) throws {
    let bytes: [UInt8]
    do {
      bytes = try files.read(name, atMost: Self.largestFile)
    } catch let problem as FileProblem {
      guard name.cleaned == BoardingSchool.name,
        [.missing(name), .isFolder(name)].contains(problem)
      else { throw problem }
      bytes = BoardingSchool.bytes
    }
    try self.init(name: name, bytes: bytes, options: options)
  }

  /// Influenza in an English boarding school in 1978.
  package static func school(options: DataOptions = DataOptions()) throws(Refusal) -> DataSet {
    try DataSet(name: BoardingSchool.name, bytes: BoardingSchool.bytes, options: options)
  }

  package init(name: String, bytes: [UInt8], options: DataOptions) throws(Refusal) {
    do throws(Refusal) {
      let table: Table = try Table(bytes, options: options)
      let timeline: DataRows = try DataRows(table, options: options)
      let counts: CountColumn = try CountColumn(
        in: timeline.column, of: timeline.rows, separator: table.separator, options: options)
      points = zip(timeline.steps, counts.values).compactMap { step, value in
        value.map { Point(step: step + (options.from ?? 0), value: $0) }
      }.sorted { $0.step < $1.step }
      guard !points.isEmpty else { throw DataRows.noCounts }
      let steps: [Int] = timeline.steps.sorted()
      interval = zip(steps, steps.dropFirst()).map { $1 - $0 }.min() ?? 1
      (self.name, column) = (name, table.label(timeline.column))
      count = options.count ?? .state(.sick)
      let isTotal: Bool = [.totalCases, .state(.dead)].contains(count)
      let fall: Point? = zip(points, points.dropFirst()).first { isTotal && $1.value < $0.value }?.1
      let doubts: [String] =
        fall.map {
          ["It falls at step \($0.step), which a total cannot. Is it each day's count?"]
        } ?? []
      warnings = (timeline.warnings + counts.warnings + doubts).map { "\(name): \($0)" }
    } catch {
      throw Refusal("\(name): \(error)")
    }
  }

  /// What `contagion data` prints.
  package var lines: [String] {
    ["step,value"]
      + points.map { "\($0.step)," + (Int(exactly: $0.value).map(String.init) ?? "\($0.value)") }
  }
}
