import Commands
import Epidemic
import Exports
import Observations
import Platform
import Runs

/// Carries out `overlay`.
struct OverlayCommand {
  let run: Run
  let validator: CommandValidator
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
    case .data(let name, let options, let reporting):
      try validator.check([reporting.area].compactMap { $0 })
      if let files {
        return try add(try DataSet(named: name, in: files, options: options), reporting)
      }
      guard name.cleaned != "school" else {
        return try add(try DataSet.school(options: options), reporting)
      }
      return [
        Reply(.warning, "Skipped the overlay \(name.quoted): this scenario may read no file.")
      ]
    }
  }

  private func add(_ data: DataSet, _ reporting: Reporting) throws(Refusal) -> [Reply] {
    let points: OverlayPoints = try OverlayPoints(of: data, reporting)
    let observed: Overlays.Observed = points.observed
    let others = run.comparisons.overlays.observed.filter { $0.name != observed.name }
    guard others.count < Overlays.mostCounts else {
      throw Refusal("\(Overlays.mostCounts) files are overlaid already. 'overlay off' makes room.")
    }
    run.comparisons.overlays.observed = others + [observed]
    return [.result(points.sentences.joined(separator: " "))]
      + data.warnings.map { Reply(.warning, $0) }
  }
}
