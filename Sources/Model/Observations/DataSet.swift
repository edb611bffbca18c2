import Commands
import Epidemic
import Platform

/// Counts from a real outbreak, each at its step.
package struct DataSet: Equatable, Sendable {
  package struct Point: Equatable, Sendable {
    /// The last that it covers.
    package let step: Int
    package let value: Double
    /// How many steps it covers, up to its own. For a total, those since the count before.
    package let span: Int
    /// That of its row's own date, which may be the first day of a week or a month.
    let dated: Int

    /// No two points share one. Steps that none covers are unobserved.
    package var steps: ClosedRange<Int> { step - span + 1...step }

    var text: String { Int(exactly: value).map(String.init) ?? "\(value)" }
  }

  /// The file's name and the column's. Both are the user's own text.
  package let name: String
  package let column: String
  /// What they count: one of `DataOptions.counts`, or a name of a model's own.
  package let count: Metric
  /// The step of the earliest row.
  package let origin: Int
  /// Earliest first, and never empty. A gap has none. `from` can put some before step 0.
  package let points: [Point]
  /// About whatever was left out, or could have been read another way.
  package let warnings: [String]

  /// Why no fit or overlay may use it.
  private let objection: String?
  /// If not, `count` is only a way to list them.
  private let isCountKnown: Bool

  /// For a fit or an overlay: a file, or the built-in data of that name if there is no such file.
  /// `files` is `nil` for whoever may read none.
  package init(named name: String, in files: (any Files)?, options: DataOptions) throws {
    try self.init(listing: name, in: files, options: options)
    if let objection { throw Refusal("\(name): \(objection)") }
    guard !isCountKnown else { return }
    throw Refusal(
      "\(name): Say what \(column.quoted) counts: \(options.spelling(.count, "new_cases")) for the "
        + "new cases of each row, total_cases for all so far, sick for those who are sick at the time, "
        + "or else onsets, new_dead or dead.")
  }

  /// For `contagion data`, which need not know what is counted.
  package init(listing name: String, in files: (any Files)?, options: DataOptions) throws {
    let bytes: [UInt8]
    do {
      guard let files else { throw FileProblem.missing(name) }
      bytes = try files.read(name, atMost: Table.largestFile)
    } catch let problem as FileProblem {
      guard name.cleaned == BoardingSchool.name,
        [.missing(name), .isFolder(name)].contains(problem)
      else { throw problem }
      bytes = BoardingSchool.bytes
    }
    let codePage = files?.codePage ?? CodePage.western
    try self.init(name: name, bytes: bytes, codePage: codePage, options: options)
  }

  package init(
    name: String, bytes: [UInt8], codePage: String = CodePage.western, options: DataOptions
  ) throws(Refusal) {
    do throws(Refusal) {
      let table = try Table(bytes, codePage: codePage, options: options)
      let series = try Series.read(from: table)
      let known = options.count ?? series.count
      self.name = name
      column = series.name
      isCountKnown = known != nil
      count = known ?? (series.period?.isStated == true ? .newCases : .state(.sick))
      origin = options.from ?? series.firstStep ?? 0
      let kind = count.kind
      let found = Self.points(of: series, kind: kind, from: origin, options: options)
      points = found.points
      guard !points.isEmpty else { throw DataRows.noCounts }
      let doubts = CountDoubts(points: points, options: options)
      objection = known == nil ? nil : doubts.objection(to: kind)
      let doubt = objection ?? (kind == .total ? doubts.aboutCorrections : nil)
      warnings = (table.warnings + series.warnings + found.warnings + [doubt].compactMap { $0 })
        .map { "\(name): \($0)" }
    } catch {
      throw Refusal("\(name): \(error)")
    }
  }

  /// What `contagion data` prints.
  package var lines: [String] { ["step,value"] + points.map { "\($0.dated),\($0.text)" } }

  /// The same for `--json`.
  package var json: JSON {
    let rows = points.map {
      JSON.object([
        ("step", JSON($0.dated)),
        ("value", Int(exactly: $0.value).map { JSON($0) } ?? .number($0.value)),
        ("covers", JSON($0.span)), ("first", JSON($0.steps.lowerBound)), ("last", JSON($0.step)),
      ])
    }
    return .object([
      ("file", .string(name)), ("column", .string(column)),
      ("as", isCountKnown ? .string(count.name) : .null),
      ("counts", .array(rows)), ("warnings", JSON(warnings)),
    ])
  }

  private static func points(
    of series: Series, kind: Metric.Kind, from origin: Int, options: DataOptions
  ) -> (points: [Point], warnings: [String]) {
    // A negative count of new cases is a report all the same, so the next does not cover its step.
    let reports = zip(series.steps, series.values)
      .compactMap { step, value in value.map { (step: step, value: $0) } }
      .filter { kind == .new ? $0.value != 0 || options.gaps != .zeros : $0.value >= 0 }
      .sorted { $0.step < $1.step }
    let period = series.period.flatMap { kind == .new || kind == .total && $0.isStated ? $0 : nil }
    let lengths = reports.map { period?.length($0.step) ?? 1 }
    let ends = zip(reports, lengths).map { origin + $0.step + $1 - 1 }
    let interval = series.steps.sorted().differences.min() ?? 1
    let coverage =
      kind == .new && period == nil ? Coverage(of: ends, interval: interval, options: options) : nil
    let coversGaps = kind == .total || kind == .new && [.covered, .zeros].contains(options.gaps)
    let spans = coverage?.spans ?? (coversGaps ? lengths.prefix(1) + ends.differences : lengths)
    let unused = [options.gaps].compactMap { kind == .new ? nil : $0 }.map {
      "\(options.spelling(.gaps, $0.rawValue)) changes nothing without \(options.spelling(.count, "new_cases")) or the like."
    }
    let points = reports.enumerated().filter { $1.value >= 0 }.map {
      Point(step: ends[$0], value: $1.value, span: spans[$0], dated: origin + $1.step)
    }
    return (points, coverage?.warnings ?? unused)
  }
}

/// The boys in bed with influenza, of 763 at an English school, on each day from 22 January 1978.
///
/// From the British Medical Journal 1978;1:587, as read off its figure by De Vries et al. (2006),
/// by way of reconverse/outbreaks (MIT licence).
enum BoardingSchool {
  static let name: String = "school"

  private static let inBed: [Int] = [3, 8, 26, 76, 225, 298, 258, 233, 189, 128, 68, 29, 14, 4]

  /// As a file, so that every option means the same for it.
  static var bytes: [UInt8] {
    Array(("day,in_bed\n" + inBed.enumerated().map { "\($0),\($1)\n" }.joined()).utf8)
  }
}
