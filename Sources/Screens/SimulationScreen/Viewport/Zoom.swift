import Commands
import Epidemic
import Widgets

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
    let inSight = min(rows, layout.rows) * min(columns / 2, layout.columns)
    let scrolls = layout.size <= min(Self.largestScrollingGroup, 4 * inSight)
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

/// One direction of a viewport: which pixels are in sight, and in which of the screen's cells.
///
/// Lengths are in half cells, because a row of the screen can hold two pixels.
struct ViewportAxis {
  let people: Int
  /// The pixels in sight.
  let visible: Range<Int>
  /// The cells that they take, centred in the room that there is.
  let cells: Range<Int>

  private let scale: PictureScale
  private let pixelLength: Int

  /// - Parameter first: The first pixel wanted. It is moved if that would leave room unused.
  init(people: Int, scale: PictureScale, pixelLength: Int, room: Range<Int>, first: Int) {
    self.people = people
    self.scale = scale
    self.pixelLength = pixelLength
    let pixels = scale.pixels(holding: 0..<people).count
    let count = min(pixels, max(1, 2 * room.count / pixelLength))
    let start = first.clamped(to: 0...pixels - count)
    visible = start..<start + count
    let length = (count * pixelLength + 1) / 2
    let margin = room.lowerBound + max(0, room.count - length) / 2
    cells = margin..<margin + length
  }

  var peopleInSight: Range<Int> { people(in: visible) }
  var showsAll: Bool { peopleInSight.count == people }

  func people(in pixels: Range<Int>) -> Range<Int> {
    scale.people(in: pixels).clamped(to: 0..<people)
  }

  func pixels(holding people: Range<Int>) -> Range<Int> { scale.pixels(holding: people) }

  func pixel(holding person: Int) -> Int { pixels(holding: person..<person + 1).lowerBound }

  /// The one or two pixels in a cell, or in the nearest cell that has any.
  func pixels(at cell: Int) -> Range<Int> {
    let offset = 2 * (cell.clamped(to: cells.lowerBound...cells.upperBound - 1) - cells.lowerBound)
    let first = visible.lowerBound + offset / pixelLength
    return first..<min(visible.upperBound, visible.lowerBound + (offset + 1) / pixelLength + 1)
  }

  /// The cells in which any of these people are drawn.
  func cells(holding people: Range<Int>) -> Range<Int> {
    let shown = pixels(holding: people).clamped(to: visible)
    let start = (shown.lowerBound - visible.lowerBound) * pixelLength
    let end = shown.isEmpty ? start : start + shown.count * pixelLength + 1
    return cells.lowerBound + start / 2..<cells.lowerBound + end / 2
  }

  /// On a track of so many cells, whose ends are the ends of the group.
  func person(at cell: Int, alongTrackOf length: Int) -> Int {
    cell.clamped(to: 0...length - 1) * (people - 1) / max(1, length - 1)
  }

  /// The first pixel that would put a person in the middle.
  func first(centring person: Int) -> Int { pixel(holding: person) - visible.count / 2 }

  /// The first pixel that would put a person in a cell.
  func first(placing person: Int, at cell: Int) -> Int {
    pixel(holding: person) - (pixels(at: cell).lowerBound - visible.lowerBound)
  }

  func pixelCount(inCells count: Int) -> Int { max(1, 2 * count / pixelLength) }

  func pixelCount(forPeople count: Int) -> Int {
    max(1, Int(Double(min(count, people)) / scale.side))
  }
}
