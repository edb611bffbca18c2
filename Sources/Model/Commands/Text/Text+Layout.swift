extension String {
  /// With a capital letter, as on a counter or a button.
  package var asLabel: String { prefix(1).uppercased() + dropFirst() }

  /// With spaces in front, to make up a width.
  package func padded(to width: Int) -> String {
    String(repeating: " ", count: max(0, width - count)) + self
  }

  /// This text in lines of at most `width` columns, broken at spaces wherever it can be.
  ///
  /// Runs of spaces within a line are kept, so that a table stays aligned. Lines after the first
  /// start with `indent` spaces. `measure` gives a character's columns.
  package func wrapped(to width: Int, indent: Int, measure: (Character) -> Int) -> [String] {
    let width = max(2, width)
    let margin = String(repeating: " ", count: min(indent, width / 2))
    var lines: [String] = []
    var rest = Substring(self)
    repeat {
      let lead = lines.isEmpty ? "" : margin
      let end = rest.endOfLine(within: width - lead.count, measure: measure)
      var line = rest[..<end]
      while line.last == " " { line.removeLast() }
      lines.append(lead + line)
      rest = rest[end...].drop { $0 == " " }
    } while !rest.isEmpty
    return lines
  }

  package func wrapped(toCharacters width: Int) -> [String] {
    wrapped(to: width, indent: 0) { _ in 1 }
  }
}

extension Substring {
  /// Always past the first character, so that wrapping makes progress.
  fileprivate func endOfLine(within width: Int, measure: (Character) -> Int) -> Index {
    var used = 0
    var lastGap: Index?
    var hasWord = false
    for index in indices {
      if self[index] != " " { hasWord = true } else if hasWord { lastGap = index }
      used += measure(self[index])
      if used > width, index > startIndex { return lastGap ?? index }
    }
    return endIndex
  }
}

extension Array {
  /// One after another, with a gap between, starting a new line wherever the next would not fit.
  package func flowed(gap: Int, width: Int, measure: (Element) -> Int) -> [[Element]] {
    var lines: [[Element]] = []
    var used = 0
    for part in self {
      used += gap + measure(part)
      if lines.isEmpty || used > width {
        lines.append([])
        used = measure(part)
      }
      lines[lines.count - 1].append(part)
    }
    return lines
  }
}

extension [[String]] {
  /// Rows of a table as lines. The first `names` columns stand to the left and the rest to the right.
  /// A cell that is over `widest` pushes only its own row along.
  package func aligned(names: Int = 0, widest: Int = .max) -> [String] {
    let widths = (first ?? []).indices.map { column in
      Swift.min(widest, map { $0[column].count }.max() ?? 0)
    }
    return map { row in
      row.indices.map { column in
        let gap = "".padded(to: widths[column] - row[column].count)
        return column < names ? row[column] + gap : gap + row[column]
      }.joined(separator: "  ")
    }
  }
}
