import Commands
import Epidemic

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
    let filling: PictureScale = PictureScale(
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
    (all, self.fitting) = (closer + [fitting], fitting)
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
