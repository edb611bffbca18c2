import Commands
import Epidemic
import Exports
import Observations
import Platform
import Runs

/// `overlay`.
extension Executor {
  private static let mostPoints: Int = 5_000

  func follow(_ request: OverlayRequest, monitor: WorkMonitor) throws -> CommandOutcome {
    switch request {
    case .off:
      run.comparisons.overlays = Overlays()
      return [.result("Removed the overlays.")]
    case .solution(let solution):
      run.comparisons.overlays.solution = solution
      let curve =
        solution == .textbook
        ? "the textbook's differential equations"
        : "this run's own kind of time with means for its draws"
      return [
        .result(
          "The chart has the curve of \(curve): a well-mixed group with this run's first cases and "
            + "starting settings, and no tags or later changes.")
      ]
    case .data(let name, let options, let reporting):
      try validator(monitor).check([reporting.area].compactMap { $0 })
      try options.checkCount(among: run.read(\.rule).model.names)
      let files = try files(reading: name)
      guard files == nil, name.cleaned != "school" else {
        return try add(DataSet(named: name, in: files, options: options), reporting)
      }
      return [
        Reply(.warning, "Skipped the overlay \(name.quoted): this scenario may read no file.")
      ]
    }
  }

  /// Turns reported counts back into what a run's chart shows, and says what was done to them.
  private func add(_ data: DataSet, _ reporting: Reporting) throws(Refusal) -> CommandOutcome {
    // The chart has what is new in one step, and for an area only how many there are.
    let isSummed = data.count.isNew && reporting.area != nil
    let spans: Set<Int> = data.count.isNew && !isSummed ? Set(data.points.map(\.span)) : [1]
    let delay = Int(reporting.delay.value.rounded())
    var sum: Double = 0
    let points: [(step: Int, value: Double, span: Int)] = data.points.map { point in
      sum += point.value
      let value: Double = isSummed ? sum : point.value / Double(spans == [1] ? 1 : point.span)
      return (point.step - delay, value / reporting.share.value, point.span)
    }.filter { $0.step >= 0 }
    guard (1...Self.mostPoints).contains(points.count) else {
      throw Refusal(
        "An overlay takes 1 to \(Self.mostPoints.grouped) counts from step 0 on, and this has "
          + "\(points.count.grouped). Use 'from' or 'where' to choose some.")
    }

    let curve = reporting.area.map { Self.curve(of: data.count, in: $0) } ?? data.count
    let span: Int? = spans.count == 1 ? spans.first : nil
    let isScaled = reporting.share != .always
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
    let others = run.comparisons.overlays.observed.filter { $0.name != observed.name }
    guard others.count < Overlays.mostCounts else {
      throw Refusal("\(Overlays.mostCounts) files are overlaid already. 'overlay off' makes room.")
    }
    run.comparisons.overlays.observed = others + [observed]

    let early = data.points.count - points.count
    let reply = Reply.result(
      "The chart has \(points.count.counting("count")) of \(data.count.name) as points.",
      span == 1
        ? nil : "Each is divided by the \(span.map { "\($0) " } ?? "")steps that it covers.",
      isSummed ? "They are added up, since an area has no curve of what is new." : nil,
      isScaled ? "They are divided by the \(reporting.share.text) that is reported." : nil,
      delay > 0 ? "They stand \(delay.counting("step")) before their reports." : nil,
      early > 0 ? "Left out \(early.grouped) before step 0." : nil,
      !curve.isArea ? nil : "'chart \(curve.name)' shows the run's own.")
    return CommandOutcome(replies: [reply] + data.warnings.map { Reply(.warning, $0) })
  }

  private static func curve(of count: Metric, in area: Area) -> Metric {
    guard let states = count.flow?.states else {
      return .people([.chain(count.areas[0], [.in(area)])])
    }
    if states.count == 1 { return .people([.chain(.state(states[0]), [.in(area)])]) }
    let others = Health.allCases.filter { !states.contains($0) }
    return .people([.chain(area, others.map { .except(.state($0)) })])
  }
}
