import Commands
import Terminal

/// Prints the manual and closes at once. An entry is one whole line, for screen readers and grep.
@MainActor
package final class PlainHelpView: HelpView {
  private let output: any TextOutput

  package init(output: any TextOutput) {
    self.output = output
  }

  package func appear(
    showing sections: [ManualSection], onInput: @escaping @MainActor (HelpInput) -> Void
  ) {
    for section in sections {
      output.print(section.title)
      for paragraph in section.paragraphs { output.print("  " + paragraph) }
      for entry in section.entries {
        let example = entry.example.map { " Example: " + $0 } ?? ""
        output.print("  \(entry.terms.joined(separator: " or ")): \(entry.meaning)\(example)")
      }
      output.print("")
    }
    onInput(.finishedReading)
  }
}
