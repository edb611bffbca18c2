import Commands

/// The kinds of file that `export` writes. Each is named after its extension.
package enum ExportFormat: String, CaseIterable, Sendable {
  case txt, csv, svg, pdf, png, gif, mp4

  package init(of path: String) throws(Refusal) {
    let name = path.lowercased()
    guard let format = Self.allCases.first(where: { name.hasSuffix("." + $0.rawValue) }) else {
      throw Refusal(
        "Cannot tell what to export as \(path). End the name with .csv, .svg or .pdf for the curves or the cases, "
          + ".txt or .png for the grid, or .gif or .mp4 for a film.")
    }
    self = format
  }
}
