import Observations
import Terminal

/// `contagion data`: shows how a file of counts is read.
@MainActor
enum DataRun {
  static func lines(_ context: ResolvedOptions) throws -> [String] {
    let data: DataSet = try DataSet(
      listing: context.options.files[0], in: context.scenarios.files, options: context.options.data)
    for warning in data.warnings { StandardOutput().printError("warning: " + warning) }
    return context.options.isJSON ? [data.json.text] : data.lines
  }
}
