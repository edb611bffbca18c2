import Epidemic
import Widgets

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
