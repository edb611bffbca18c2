import Commands
import Terminal

/// The parameter screen as questions and answers, for pipes and screen readers.
@MainActor
package final class PlainParameterView: ParameterView {
  package weak var delegate: (any ParameterViewDelegate)?

  private let input: any LineSource
  private let output: any TextOutput
  private let showsPrompts: Bool
  private var form: ParameterForm?
  private var hasIntroducedItself: Bool = false

  /// - Parameter showsPrompts: False if nobody is typing, so that no Enter will end a prompt's line.
  package init(input: any LineSource, output: any TextOutput, showsPrompts: Bool) {
    self.input = input
    self.output = output
    self.showsPrompts = showsPrompts
  }

  package func appear() {
    guard !hasIntroducedItself, let form else { return }
    hasIntroducedItself = true
    output.print("Contagion: \(Usage.tagline)")
    if showsPrompts {
      output.print(
        "Enter takes the value in brackets. Or type start, lessons, random, back, help or quit.")
    }
    if !form.settings.isEmpty { output.print("What-if: " + form.settings.joined(separator: ", ")) }
    for row in form.rows where row.isFilled { show(.accepted(row.field, value: row.value)) }
  }

  package func show(_ form: ParameterForm) {
    self.form = form
  }

  package func show(_ notice: ParameterNotice) {
    switch notice {
    case .accepted(let field, let value): output.print("\(field.label): \(value)")
    case .refused(let field, let reason): output.printError("error: \(field.label): \(reason)")
    case .proposed(let values): output.print("Proposed: \(values). Type start to use them.")
    case .listing(let lines): lines.forEach(output.print)
    case .remark(let text): output.print(text)
    }
  }

  package func ask(draft: String) {
    if showsPrompts, let row = form?.currentRow {
      output.prompt("\(row.field.label) (\(row.field.range)) [\(row.value)]: ")
    }
    input.next(idle: {}, deliver: { [weak self] in self?.receive($0) })
  }

  private func receive(_ line: Line) {
    switch line {
    case .text(let text):
      delegate?.handle(.entered([text]))
    case .tooLong:
      delegate?.handle(.sentTooMuch)
    case .end:
      if showsPrompts { output.print("") }
      delegate?.handle(.ended)
    }
  }
}
