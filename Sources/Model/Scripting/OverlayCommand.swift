import Commands
import Epidemic
import Exports
import Observations
import Platform
import Runs

/// Carries out `overlay`.
struct OverlayCommand {
  private static let mostPoints: Int = 5_000

  let run: Run
  /// `nil` in a scenario that was opened, which may read no other file.
  let files: (any Files)?

  func follow(_ request: OverlayRequest) throws -> [Reply] {
    switch request {
    case .off:
      run.comparisons.overlays = Overlays()
      return [.result("Removed the overlays.")]
    case .textbook:
      run.comparisons.overlays.hasTextbook = true
      return [
        .result(
          "The chart has the textbook's curve: a well-mixed group with this run's first cases and "
            + "starting settings, and no tags or later changes.")
      ]
    case .data(let name, let options):
      if let files { return try add(try DataSet(named: name, in: files, options: options)) }
      guard name.cleaned != "school" else { return try add(try DataSet.school(options: options)) }
      return [
        Reply(.warning, "Skipped the overlay \(name.quoted): this scenario may read no file.")
      ]
    }
  }

  private func add(_ data: DataSet) throws(Refusal) -> [Reply] {
    let points = data.points.filter { $0.step >= 0 }
    guard (1...Self.mostPoints).contains(points.count) else {
      throw Refusal(
        "An overlay takes 1 to \(Self.mostPoints.grouped) counts from step 0 on, and this has "
          + "\(points.count.grouped). Use 'from' or 'where' to choose some.")
    }
    // The chart's new cases are those of one step.
    let steps = data.count == .newCases ? data.interval : 1
    let name = "\(data.name): \(data.column)" + (steps > 1 ? " / \(steps)" : "")
    let observed = Overlays.Observed(
      name: name.replacingControls { _ in " " }, curve: data.count.name, steps: points.map(\.step),
      values: points.map { $0.value / Double(steps) })
    let others = run.comparisons.overlays.observed.filter { $0.name != observed.name }
    guard others.count < Overlays.mostCounts else {
      throw Refusal("\(Overlays.mostCounts) files are overlaid already. 'overlay off' makes room.")
    }
    run.comparisons.overlays.observed = others + [observed]
    let early = data.points.count - points.count
    return [
      .result(
        "The chart has \(points.count.counting("count")) of \(data.count.name) as points.",
        steps > 1 ? "Each is divided by the \(steps) steps that it covers." : nil,
        early > 0 ? "Left out \(early.grouped) before step 0." : nil)
    ] + data.warnings.map { Reply(.warning, $0) }
  }
}
