import Commands
import Epidemic
import Exports
import Observations
import Runs

/// Reported counts, turned back into what a run's chart shows.
struct OverlayPoints {
  private static let most: Int = 5_000

  let observed: Overlays.Observed
  /// What was done to them.
  let sentences: [String]

  init(of data: DataSet, _ reporting: Reporting) throws(Refusal) {
    // The chart has what is new in one step, and for an area only how many there are.
    let isSummed: Bool = data.count.isNew && reporting.area != nil
    let spans: Set<Int> = data.count.isNew && !isSummed ? Set(data.points.map(\.span)) : [1]
    let delay: Int = Int(reporting.delay.value.rounded())
    var sum: Double = 0
    let points: [(step: Int, value: Double, span: Int)] = data.points.map { point in
      sum += point.value
      let value: Double = isSummed ? sum : point.value / Double(spans == [1] ? 1 : point.span)
      return (point.step - delay, value / reporting.share.value, point.span)
    }.filter { $0.step >= 0 }
    guard (1...Self.most).contains(points.count) else {
      throw Refusal(
        "An overlay takes 1 to \(Self.most.grouped) counts from step 0 on, and this has "
          + "\(points.count.grouped). Use 'from' or 'where' to choose some.")
    }

    let curve: Curve = reporting.area.map { Self.curve(of: data.count, in: $0) } ?? data.count
    let span: Int? = spans.count == 1 ? spans.first : nil
    let isScaled: Bool = reporting.share != .always
    func name(divided: String) -> String {
      let name =
        "\(data.name.asFigureName): \(data.column)" + (reporting.name.map { " in " + $0 } ?? "")
        + (isSummed ? ", summed" : "") + divided + (isScaled ? " / \(reporting.share.text)" : "")
      return name.replacingControls { _ in " " }
    }
    var observed = Overlays.Observed(
      name: name(divided: span == 1 ? "" : span.map { " / \($0)" } ?? " a step"), curve: curve.name,
      steps: points.map(\.step), values: points.map(\.value))
    if curve.isNew {
      observed.reported = Overlays.Reported(name: name(divided: ""), spans: points.map(\.span))
    }
    self.observed = observed

    let early: Int = data.points.count - points.count
    sentences = [
      "The chart has \(points.count.counting("count")) of \(data.count.name) as points.",
      span == 1
        ? nil : "Each is divided by the \(span.map { "\($0) " } ?? "")steps that it covers.",
      isSummed ? "They are added up, since an area has no curve of what is new." : nil,
      isScaled ? "They are divided by the \(reporting.share.text) that is reported." : nil,
      delay > 0 ? "They stand \(delay.counting("step")) before their reports." : nil,
      early > 0 ? "Left out \(early.grouped) before step 0." : nil,
      reporting.area == nil ? nil : "'chart \(curve.name)' shows the run's own.",
    ].compactMap { $0 }
  }

  private static func curve(of count: Curve, in area: Area) -> Curve {
    let states: [Health] = count.flow?.states ?? [.sick]
    let others: [Area.Link] = Health.allCases.filter { !states.contains($0) }.map {
      .except(.state($0))
    }
    return .area(
      .people([states.count == 1 ? .chain(.state(states[0]), [.in(area)]) : .chain(area, others)]))
  }
}
