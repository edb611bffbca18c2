import Commands
import Epidemic

/// How large people are drawn. The unit of a picture is a pixel: one person, or a square of them.
package enum Zoom: Equatable, Sendable {
  /// Whole cells for each person.
  case cells(rows: Int, columns: Int)
  /// Half a cell for each pixel.
  case map(PictureScale)

  /// The usual sizes at which each person has cells of their own, largest first.
  static let closeUps: [Zoom] = [6, 4, 3, 2, 1].map { .cells(rows: $0, columns: 2 * $0) }
  static let smallestCells: Zoom = .cells(rows: 1, columns: 2)

  package var scale: PictureScale {
    if case .map(let scale) = self { scale } else { .one }
  }

  /// The width of a pixel.
  package var columns: Int {
    if case .cells(_, let columns) = self { columns } else { 1 }
  }

  /// The height of a pixel.
  package var halfRows: Int {
    if case .cells(let rows, _) = self { 2 * rows } else { 1 }
  }

  /// The width and the height of a person, multiplied, in half cells.
  var size: Double { Double(columns * halfRows) / (scale.side * scale.side) }
}

/// The zooms that suit a group in some room.
struct ZoomLevels {
  /// Up to this size each person matters, so the group scrolls if most of it can be in sight.
  private static let largestScrollingGroup: Int = 1_000

  /// Closest first, and last the one that shows everyone as large as fits.
  let all: [Zoom]
  let fitting: Zoom
  let opening: Zoom

  init(_ layout: GroupLayout, rows: Int, columns: Int, hasPixels: Bool) {
    let width = columns / layout.columns
    let height = min(rows / layout.rows, width / 2)
    // Only an image can draw people between one dot and two wide, and all of one size.
    let filling = PictureScale(
      fitting: layout, height: max(4, 2 * rows), width: max(4, columns))
    // Up to half as wide again as square makes a better target, and fills more of the pane.
    let fitting: Zoom =
      height > 0
      ? .cells(rows: height, columns: min(width, 2 * height + 1))
      : .map(hasPixels ? filling : max(filling, .one))
    let maps = sequence(first: 1) { $0 * 2 }.prefix(17).map { Zoom.map(PictureScale($0)) }
    let closer = (Zoom.closeUps + maps).filter {
      $0.size > 1.3 * fitting.size && $0.halfRows <= 2 * rows && $0.columns <= columns
    }
    all = closer + [fitting]
    self.fitting = fitting
    let inSight: Int = min(rows, layout.rows) * min(columns / 2, layout.columns)
    let scrolls: Bool = layout.size <= min(Self.largestScrollingGroup, 4 * inSight)
    opening = height == 0 && scrolls ? .smallestCells : fitting
  }

  /// `nil` if there is no going further that way.
  func level(after change: ZoomChange, from zoom: Zoom) -> Zoom? {
    switch change {
    case .closer: all.last { $0.size > zoom.size }
    case .further: all.first { $0.size < zoom.size }
    case .fit: fitting
    }
  }
}
