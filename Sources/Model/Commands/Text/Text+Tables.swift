extension String {
  /// With spaces in front, to make up a width.
  package func padded(to width: Int) -> String {
    String(repeating: " ", count: max(0, width - count)) + self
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
