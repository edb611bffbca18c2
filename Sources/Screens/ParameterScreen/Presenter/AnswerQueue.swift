import Commands

/// Lines that are waiting to be read, handed out an answer at a time.
///
/// What follows an answer is kept as it was typed, since it may be a command for the next screen.
struct AnswerQueue {
  var lines: ArraySlice<String> = []
  private var restOfLine: Substring.UnicodeScalarView?

  var unread: [String] { (restOfLine.map { [String($0)] } ?? []) + lines }

  /// The text up to the next `;` or `#`. A blank line is an answer, and a comment is not.
  mutating func next() -> String? {
    while let line = restOfLine ?? lines.popFirst()?[...].unicodeScalars {
      let answer = line.prefix { $0 != ";" && $0 != "#" }
      let rest = line[answer.endIndex...]
      let endsLine = rest.first != ";"
      let isLeftOver = restOfLine != nil || rest.first == "#"
      restOfLine =
        endsLine || rest.dropFirst().allSatisfy(\.properties.isWhitespace) ? nil : rest.dropFirst()
      if !(endsLine && isLeftOver && String(answer).cleaned.isEmpty) { return String(answer) }
    }
    return nil
  }
}
