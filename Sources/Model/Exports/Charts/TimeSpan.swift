import Commands
import Epidemic
import Runs

/// A week or a year, by which a figure sums its counts of what is new.
package struct TimeSpan: Sendable {
  /// What was new in some steps.
  package typealias Row = (steps: ClosedRange<Int>, value: Double)

  /// Past so many spans, a long run's sums are worked out from its thinned curve.
  private static let mostReplayed: Int = 100_000

  package let name: String
  package let steps: Int

  /// `nil` if time is marked in steps.
  package init?(_ unit: FigureStyle.TimeUnit?, stepsInYear: Int) {
    guard let unit, unit != .step else { return nil }
    name = unit.rawValue
    steps = unit == .week ? 7 : stepsInYear
  }

  /// The power of two that leaves at most so many spans up to a step.
  package func thinning(upTo step: Int, toFit most: Int) -> Int {
    var factor = 1
    while step / (steps * factor) >= most { factor *= 2 }
    return factor
  }

  /// The sum for each span that the rows wholly cover, which must be in order. A row that lies in
  /// several is shared out evenly.
  ///
  /// Spans end on multiples of their length. Rows that are a span long are spans as they are.
  package func sums(of rows: [Row], thinnedBy thinning: Int = 1) -> [Row] {
    guard let first = rows.first, let last = rows.last,
      rows.contains(where: { $0.steps.count != steps }) || thinning > 1
    else { return rows }
    var rest = rows[...]
    let firstEnd = first.steps.lowerBound / steps * steps
    return stride(from: firstEnd, through: last.steps.upperBound, by: steps * thinning).compactMap {
      end in
      let span = end - steps + 1...end
      rest = rest.drop { $0.steps.upperBound < span.lowerBound }
      var covered = 0
      var sum = 0.0
      for row in rest.prefix(while: { $0.steps.lowerBound <= end }) {
        let overlap = row.steps.clamped(to: span).count
        covered += overlap
        sum += row.value * Double(overlap) / Double(row.steps.count)
      }
      return covered == steps ? (span, sum) : nil
    }
  }

  /// The same for a run's curve of what is new. The first cases stand alone at step 0. A last span
  /// that is not full counts only if the run is over, or it would look like a fall.
  package func sums(
    of curve: Metric, in samples: [StepCounts], isOver: Bool, thinnedBy thinning: Int
  ) -> [Row] {
    guard let first = samples.first, let last = samples.last else { return [] }
    let total = curve.total
    var rows: [Row] =
      first.step == 0
      ? [(1 - steps...0, Double(total(first)))]
      : [(1 - steps...first.step - 1, 0), (first.step...first.step, Double(total(first)))]
    rows += zip(samples, samples.dropFirst()).filter { $0.step < $1.step }.map {
      ($0.step + 1...$1.step, Double(max(0, total($1) - total($0))))
    }
    if isOver, case let spare = last.step % steps, spare > 0 {
      rows.append((last.step + 1...last.step + steps - spare, 0))
    }
    return sums(of: rows, thinnedBy: thinning)
  }

  /// Samples of a run from which its sums are exact. A long run's own have been thinned, and then it
  /// is replayed.
  package func samples(
    for counts: [Metric], of run: ReplayableRun, having own: [StepCounts], as job: ExportJob
  ) throws
    -> [StepCounts]
  {
    if let count = counts.first(where: { $0.isNew && $0.isArea }) {
      throw Refusal("\(count.name.quoted) cannot be summed by \(name). Leave out 'per'.")
    }
    guard own.count <= run.status.step, run.status.step / steps <= Self.mostReplayed else {
      return own
    }
    var samples: [StepCounts] = []
    try job.replay(run, every: steps) { samples.append($0.sample) }
    return samples
  }
}

extension Chart.Point {
  /// At the last step that it covers.
  package init(_ row: TimeSpan.Row) { self.init(x: Double(row.steps.upperBound), y: row.value) }
}

extension [StepCounts] {
  /// How many steps apart a run's samples are.
  package var spacing: Int { count > 2 ? self[1].step : 1 }
}

extension Metric {
  /// How close the ticks of its axis may be.
  package var finestTick: Double { kind == .ratio || kind == .flag ? 0.1 : 1 }

  /// What it counts the new ones of, added up.
  func total(in sample: StepCounts) -> Int {
    flow == .onsets ? sample.totalOnsets : flow == .deaths ? sample.totalDead : sample.totalCases
  }
}
