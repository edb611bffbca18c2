import Commands
import Exports
import Platform
import Sweep

/// A fit's flags, read and checked as far as they can be without the scenario and the data.
package struct FitRequest: Sendable {
  private static let mostUnknowns: Int = 4

  let flags: Options
  let unknowns: [FittedValue]
  let dataName: String

  package init(_ flags: Options, files: any Files) throws(Refusal) {
    self.flags = flags
    unknowns = try flags.sweep.vary.map(FittedValue.init)
    guard let name: String = flags.files.last else {
      throw Refusal("A fit needs counts to fit. Add --data FILE, or --data school.")
    }
    dataName = name
    guard (1...Self.mostUnknowns).contains(unknowns.count) else {
      throw Refusal(
        "A fit takes 1 to \(Self.mostUnknowns) names, each with a range such as --vary r0=1..10.")
    }
    try Variation.check(names: unknowns.map(\.name), against: flags)
    try OutputFiles.checkIsChart(flags.sweep.plot)
    for path in flags.sweep.curves
    where ChartFormat(of: path) == nil && path != "-" && !path.lowercased().hasSuffix(".csv") {
      throw Refusal(
        "--curves writes a table or a chart. End the name with .csv, .svg, .pdf or .png.")
    }
    try OutputFiles.checkFilesDiffer(flags, in: files)
  }
}
