import Testing

/// A cell of the screen, counted from 1 as mouse reports are, and the reports made there.
struct Pointer {
  enum Code: Int {
    case left = 0
    case right = 2
    case shiftLeft = 4
    case controlLeft = 16
    case wheelDown = 65
    case wheelRight = 67
    case controlWheelUp = 80
  }

  var x: Int
  var y: Int

  var click: String { press() + release() }

  func press(_ code: Code = .left) -> String { "\u{1B}[<\(code.rawValue);\(x);\(y)M" }
  func drag(_ code: Code = .left) -> String { "\u{1B}[<\(code.rawValue + 32);\(x);\(y)M" }
  func release(_ code: Code = .left) -> String { "\u{1B}[<\(code.rawValue);\(x);\(y)m" }
}

/// Finding things on a captured screen.
extension String {
  /// The start of a text, on the lowest row that has it.
  func pointer(at text: String) throws -> Pointer {
    let rows = split(separator: "\n", omittingEmptySubsequences: false)
    let y = try #require(rows.lastIndex { $0.contains(text) }, "No '\(text)' in\n\(self)")
    let range = try #require(rows[y].firstRange(of: text))
    return Pointer(x: rows[y][..<range.lowerBound].count + 1, y: y + 1)
  }

  /// Where someone is drawn, in a healthy group whose first row and column are in sight.
  func pointer(atRow row: Int, column: Int) throws -> Pointer {
    let rows = split(separator: "\n", omittingEmptySubsequences: false).enumerated()
      .filter { $0.element.count { $0 == "○" } > 2 }
    try #require(rows.count >= row)
    let glyphs = rows[row - 1].element.enumerated().filter { $0.element == "○" }
    try #require(glyphs.count >= column)
    return Pointer(x: glyphs[column - 1].offset + 1, y: rows[row - 1].offset + 1)
  }
}
