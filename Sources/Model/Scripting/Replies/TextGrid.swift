import Commands
import Epidemic

/// Part of the group as lines of text, with rulers.
package enum TextGrid {
  /// The most rows, and the most columns, that `show` prints.
  package static let longestSide: Int = 200

  package static func window(onto block: Block) -> PictureWindow {
    PictureWindow(
      top: block.rows.lowerBound, left: block.columns.lowerBound,
      height: min(block.rows.count, longestSide), width: min(block.columns.count, longestSide))
  }

  /// The widest group that is printed unasked.
  package static let widestWhole: Int = 40

  /// No lines for a larger group. Those outside a highlight are left blank.
  static func wholeGroup(in grid: GridReader, highlighting areas: [Area] = []) -> [String] {
    guard grid.layout.columns <= widestWhole else { return [] }
    return lines(of: grid.picture(of: window(onto: grid.layout.bounds), highlighting: areas))
  }

  /// The block, or as much as fits from its top left corner.
  package static func lines(of block: Block, in grid: GridReader) -> [String] {
    let lines = lines(of: grid.picture(of: window(onto: block)))
    guard max(block.rows.count, block.columns.count) > longestSide else { return lines }
    return lines + [
      "That is the top left part: 'show' prints at most \(longestSide) rows and columns."
    ]
  }

  package static func lines(of picture: Picture) -> [String] {
    let window = picture.window
    let margin = String(window.top + window.height).count
    let digits = String(window.left + window.width).count
    // Every column has its number while that fits 80 characters, and every fifth or tenth after.
    let pitch = margin + window.width * (digits + 1) <= 80 ? digits + 1 : window.width <= 40 ? 2 : 1
    let rows = (0..<window.height).map { row in
      var people: [Character] = (0..<window.width).map {
        picture[row, $0].isDimmed ? " " : picture[row, $0].majority?.letter ?? " "
      }
      while !people.isEmpty, picture[row, people.count - 1].isEmpty { people.removeLast() }
      return String(window.top + row + 1).padded(to: margin) + (pitch == 1 ? " " : "")
        + people.map { String($0).padded(to: pitch) }.joined()
    }
    return [ruler(of: window, margin: margin + (pitch == 1 ? 1 : 0), pitch: pitch, digits: digits)]
      + rows
  }

  /// Each number ends above its column.
  private static func ruler(of window: PictureWindow, margin: Int, pitch: Int, digits: Int)
    -> String
  {
    let spacing = pitch > digits ? 1 : pitch * 5 > digits + 1 ? 5 : 10
    var ruler = ""
    for column in 0..<window.width {
      let (number, end) = (window.left + column + 1, margin + (column + 1) * pitch)
      let fits = ruler.count + String(number).count + (column == 0 ? 0 : 1) <= end
      if fits, column == 0 || number.isMultiple(of: spacing) {
        ruler += String(number).padded(to: end - ruler.count)
      }
    }
    return ruler
  }
}
