import Commands
import Platform

/// Counts from a real outbreak, each at its step.
package struct DataSet: Equatable, Sendable {
  package struct Point: Equatable, Sendable {
    package let step: Int
    package let value: Double
    /// How many steps it covers, up to its own. For a total, those since the count before.
    package let span: Int

    /// No two points share one. Steps that none covers are unobserved.
    package var steps: ClosedRange<Int> { step - span + 1...step }

    var text: String { Int(exactly: value).map(String.init) ?? "\(value)" }
  }

  package static let largestFile: Int = 10_000_000

  /// The file's name and the column's. Both are the user's own text.
  package let name: String
  package let column: String
  /// What they count: one of `DataOptions.counts`.
  package let count: Curve
  /// Earliest first, and never empty. A gap has none. `from` can put some before step 0.
  package let points: [Point]
  /// The steps from one row to the next, at their closest.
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
      let series: Series = try Series.read(from: Table(bytes, options: options), options: options)
      (self.name, column) = (name, series.name)
      count = options.count ?? series.count ?? .state(.sick)
      interval = series.steps.sorted().differences.min() ?? 1
      let kind: CountKind = CountKind(count)
      let remarks: [String]
      (points, remarks) = Self.points(of: series, kind: kind, interval: interval, options: options)
      guard !points.isEmpty else { throw DataRows.noCounts }
      let doubts: CountDoubts = CountDoubts(points: points, options: options)
      let doubt: String? =
        switch kind {
        case .level: options.count == nil ? doubts.aboutHeading(column) : nil
        case .total: doubts.aboutFalls
        case .new: doubts.aboutZeros
        }
      warnings = (series.warnings + remarks + (doubt.map { [$0] } ?? [])).map { "\(name): \($0)" }
    } catch {
      throw Refusal("\(name): \(error)")
    }
  }

  /// What `contagion data` prints.
  package var lines: [String] { ["step,value"] + points.map { "\($0.step),\($0.text)" } }

  /// The same for `--json`.
  package var json: JSON {
    let rows: [JSON] = points.map {
      .object([
        ("step", JSON($0.step)),
        ("value", Int(exactly: $0.value).map { JSON($0) } ?? .number($0.value)),
        ("covers", JSON($0.span)),
      ])
    }
    return .object([
      ("file", .string(name)), ("column", .string(column)), ("as", .string(count.name)),
      ("counts", .array(rows)), ("warnings", .array(warnings.map(JSON.string))),
    ])
  }

  private static func points(
    of series: Series, kind: CountKind, interval: Int, options: DataOptions
  )
    -> (points: [Point], warnings: [String])
  {
    // A negative count of new cases is a report all the same, so the next does not cover its step.
    let reports: [(step: Int, value: Double)] = zip(series.steps, series.values).compactMap {
      step, value in
      value.map { (step + (options.from ?? 0), $0) }
    }
    .filter { kind == .new ? $0.value != 0 || options.gaps != .zeros : $0.value >= 0 }
    .sorted { $0.step < $1.step }
    let steps: [Int] = reports.map(\.step)
    let coverage: Coverage? =
      kind == .new ? Coverage(of: steps, interval: interval, options: options) : nil
    let spans: [Int] =
      coverage?.spans ?? (kind == .total ? [1] + steps.differences : steps.map { _ in 1 })
    let unused: [String]? = options.gaps.map {
      [
        "\(options.spelling(.gaps, $0.rawValue)) changes nothing without \(options.spelling(.count, "new_cases")) or the like."
      ]
    }
    return (
      zip(reports, spans).map { Point(step: $0.step, value: $0.value, span: $1) }.filter {
        $0.value >= 0
      },
      coverage?.warnings ?? unused ?? []
    )
  }
}
