/// What the cases that have ended caused.
package struct OffspringSummary: Equatable, Sendable {
  package let cases: Int
  package let offspring: Int
  package let mean: Double
  package let variance: Double
  /// The offspring of the fifth who had most.
  package let ofTopFifth: Int
  /// The mean steps from one of them catching it to their offspring doing so. First cases skip
  /// any incubation, and are then left out.
  package let generationTime: Double?

  /// `nil` if none has ended.
  package init?(of record: CaseRecord) {
    var (frequencies, waited, waits): ([Int], Int, Int) = ([], 0, 0)
    let hasIncubation: Bool = record.ids.contains { record[$0].sickFrom != record[$0].caught }
    for id in record.ids {
      let own: CaseRecord.Case = record[id]
      if let source: CaseRecord.Case = own.source.map({ record[$0] }), source.ended != nil,
        source.route > 0 || !hasIncubation
      {
        (waited, waits) = (waited + own.caught - source.caught, waits + 1)
      }
      guard own.ended != nil else { continue }
      frequencies += repeatElement(0, count: max(0, own.offspring + 1 - frequencies.count))
      frequencies[own.offspring] += 1
    }
    cases = frequencies.reduce(0, +)
    guard cases > 0 else { return nil }
    offspring = frequencies.enumerated().reduce(0) { $0 + $1.offset * $1.element }
    let mean: Double = Double(offspring) / Double(cases)
    let squares: Double = frequencies.enumerated().reduce(0) {
      $0 + Double($1.element) * (Double($1.offset) - mean) * (Double($1.offset) - mean)
    }
    var (left, top): (Int, Int) = ((cases + 4) / 5, 0)
    for (count, people) in frequencies.enumerated().reversed() {
      (top, left) = (top + count * min(left, people), max(0, left - people))
    }
    (self.mean, variance, ofTopFifth) = (mean, squares / Double(max(1, cases - 1)), top)
    generationTime = waits > 0 ? Double(waited) / Double(waits) : nil
  }

  /// The k of a negative binomial with this mean and variance. `nil` if they vary no more than by chance.
  package var dispersion: Double? { variance > mean ? mean * mean / (variance - mean) : nil }
}
