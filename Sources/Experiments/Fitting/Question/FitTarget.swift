import Commands
import Epidemic
import Libc
import Observations
import Sweep

/// The data, as a fit sees them. An offset is a number of steps after their first row.
struct FitTarget: Sendable {
  /// One count that the likelihood weighs. For a total, it is the rise since the row before.
  struct Row: Sendable {
    /// The offsets that it covers.
    let offsets: ClosedRange<Int>
    let value: Double
  }

  private static let longestSpan: Int = 10_000

  let data: DataSet
  /// The steps that the first row may have.
  let froms: ClosedRange<Int>
  /// For each point of the data.
  let offsets: [Int]
  let values: [Double]
  let rows: [Row]
  let highest: Double

  var lastOffset: Int { offsets[offsets.count - 1] }
  var isTotal: Bool { data.count.kind == .total }
  /// How many steps most rows cover.
  var usualSpan: Int { rows.map(\.offsets.count).sorted()[rows.count / 2] }

  /// What a row that covers some offsets would count in a run.
  func count(in path: ReportedPath, over offsets: ClosedRange<Int>) -> Double {
    max(0, path[offsets.upperBound] - (data.count.flow == nil ? 0 : path[offsets.lowerBound - 1]))
  }

  init(_ data: DataSet, from: Int?, unknowns: Int) throws(Refusal) {
    self.data = data
    offsets = data.points.map { $0.step - data.origin }
    values = data.points.map(\.value)
    if data.count.kind != .total {
      rows = zip(offsets, data.points).map { Row(offsets: $0 - $1.span + 1...$0, value: $1.value) }
    } else {
      // A total that falls has been corrected, which says nothing of what was new.
      rows = zip(zip(offsets, values), zip(offsets, values).dropFirst())
        .map { Row(offsets: $0.0 + 1...$1.0, value: $1.1 - $0.1) }.filter { $0.value >= 0 }
    }
    highest = rows.map(\.value).max() ?? 0
    let span = offsets[offsets.count - 1]
    froms = from.map { $0...$0 } ?? -min(span / 2, 100)...min(max(30, 2 * span), 200)

    let needed = unknowns + (from == nil ? 2 : 1) + values.count - rows.count
    guard values.count >= needed else {
      throw Refusal(
        "\(data.name) has \(values.count.counting("count")), and this fit needs at least \(needed). "
          + "Use more rows, or vary fewer names.")
    }
    guard highest > 0 else {
      throw Refusal(
        (values.max() == 0
          ? "Every count in \(data.name) is 0" : "The total in \(data.name) never rises")
          + ", which leaves nothing to fit. Check the column.")
    }
    guard case let end = froms.upperBound + span, (0...Self.longestSpan).contains(end),
      span <= Self.longestSpan
    else {
      throw Refusal(
        "A fit covers steps 0 to \(Self.longestSpan.grouped), and \(data.name) could run from step "
          + "\(froms.upperBound.grouped) to \((froms.upperBound + span).grouped). Use fewer rows, or another --from."
      )
    }
  }
}

/// One `--vary` of a fit: a name, and its values laid along a line from 0 to 1.
struct FittedValue: Sendable {
  private static let one: Int = 100_000_000

  let name: String
  private(set) var warning: String? = nil
  /// Set for a range once the scenario is seen to refuse its fractions.
  var isWhole: Bool = false
  /// It has either a range or a list of words.
  private var range: (from: RangeNumber, span: Int)? = nil
  private var words: [String] = []

  init(_ text: String) throws(Refusal) {
    let sides = text.split(separator: "=", maxSplits: 1)
    let ends = sides.last?.split(separator: "..", omittingEmptySubsequences: false) ?? []
    guard sides.count == 2, ends.count == 2, ends[1].first != ".", let first = RangeNumber(ends[0]),
      let second = RangeNumber(ends[1])
    else {
      let variation = try Variation(text)
      name = variation.name
      warning = variation.warning
      let numbers = variation.values.compactMap { RangeNumber($0)?.value }
      let isNumeric = numbers.count == variation.values.count
      words = isNumeric ? zip(numbers, variation.values).sorted(by: <).map(\.1) : variation.values
      return
    }
    let low = first.units <= second.units ? first : second
    var high = first.units <= second.units ? second : first
    guard low.isPercentage == high.isPercentage || low.units == 0 else {
      throw Refusal("A range needs % on both its numbers or on neither, as in 5%..50%.")
    }
    guard low.units < high.units else {
      throw Refusal("\(sides[1].quoted) leaves nothing to fit. Give two different ends.")
    }
    let span = high.units - low.units
    high.units = low.units
    name = sides[0].cleaned
    range = (high, span)
  }

  /// Whether its values have an order, so that an interval means something.
  var isOrdered: Bool { words.allSatisfy { RangeNumber($0) != nil } }

  var isContinuous: Bool { range != nil && !isWhole }

  var hasChoice: Bool { range != nil || words.count > 1 }

  /// Whether it is a range that a whole number could be taken from.
  var mayBeWhole: Bool {
    guard let (from, span) = range else { return false }
    return !from.isPercentage && from.units.isMultiple(of: Self.one)
      && span.isMultiple(of: Self.one)
  }

  /// Rounded before it is run, so that what is printed is what was tried.
  func text(at position: Double, rounded rule: FloatingPointRoundingRule = .toNearestOrEven)
    -> String
  {
    guard case (var number, let span)? = range else {
      return words[min(Int(position * Double(words.count)), words.count - 1)]
    }
    let low = Double(number.units)
    let width = Double(span)
    // Each whole number, even at an end, gets an equal stretch.
    let margin = isWhole ? Double(Self.one) / 2 : 0
    let exact = low - margin + position * (width + 2 * margin)
    let grain = max(
      isWhole ? Double(Self.one) : 1,
      pow(10, log10(max(1, min(exact / 100, width / 500))).rounded(.down)))
    let grains = (exact / grain).rounded(grain == 2 * margin ? .toNearestOrEven : rule)
    let units = Int128(grains) * Int128(grain.rounded())
    number.units = Int(min(max(units, Int128(number.units)), Int128(number.units + span)))
    return number.text
  }

  /// A value of the range that lies half-way between two whole ones.
  func fraction(near position: Double) -> String {
    guard case (var number, let span)? = range else { return text(at: position) }
    let wholes = span / Self.one
    number.units += min(Int(position * Double(wholes)), wholes - 1) * Self.one + Self.one / 2
    return number.text
  }
}

extension [FittedValue] {
  func texts(at point: [Double]) -> [String] { zip(self, point).map { $0.text(at: $1) } }
}
