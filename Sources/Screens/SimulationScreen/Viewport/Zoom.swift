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
