/// Which part of the group to picture, and how coarsely.
package struct PictureWindow: Hashable, Sendable {
  package enum Role: Hashable, Sendable {
    /// What is pointed at, so its picture keeps exact counts.
    case map
    /// The same people as an image, in far more pixels.
    case image
    /// Too small to show who is highlighted.
    case overview
  }

  /// The first pixel.
  package var top: Int
  package var left: Int
  package var height: Int
  package var width: Int
  package var scale: PictureScale
  package var role: Role = .map

  package init(top: Int, left: Int, height: Int, width: Int, scale: PictureScale = .one) {
    self.top = top
    self.left = left
    self.height = height
    self.width = width
    self.scale = scale
  }

  package init(holding layout: GroupLayout, at scale: PictureScale) {
    self.init(
      top: 0, left: 0, height: scale.pixels(holding: 0..<layout.rows).count,
      width: scale.pixels(holding: 0..<layout.columns).count, scale: scale)
  }

  /// The whole group, filling so many pixels one way or the other.
  package init(fitting layout: GroupLayout, height: Int, width: Int) {
    self.init(holding: layout, at: PictureScale(fitting: layout, height: height, width: width))
  }

  package func used(as role: Role) -> PictureWindow {
    var window: PictureWindow = self
    window.role = role
    return window
  }

  /// The places under all of it.
  package var block: Block {
    Block(
      rows: scale.people(in: top..<top + height), columns: scale.people(in: left..<left + width))
  }

  /// The places under a pixel, counted from the window's corner.
  package func block(row: Int, column: Int) -> Block {
    Block(
      rows: scale.people(in: top + row..<top + row + 1),
      columns: scale.people(in: left + column..<left + column + 1))
  }
}

/// How many people lie along how many pixels. It need not be a whole number.
package struct PictureScale: Hashable, Sendable, Comparable {
  package static let one: PictureScale = PictureScale(people: 1, pixels: 1)

  private let people: Int
  private let pixels: Int
  /// Large pixels begin on squares of this side, whose counts are stored.
  let grain: Int

  private init(people: Int, pixels: Int) {
    let tiles = people / pixels / Bitmap.side
    let level = tiles < 8 ? 0 : Int.bitWidth - 3 - tiles.leadingZeroBitCount
    grain = tiles == 0 ? 1 : Bitmap.side << min(level, CountPyramid.levels.upperBound)
    self.people = (people + grain - 1) / grain * grain
    self.pixels = pixels
  }

  /// A pixel for each square of at least this side.
  package init(_ side: Int) { self.init(people: side, pixels: 1) }

  /// The closest at which everyone fits in so many pixels.
  package init(fitting layout: GroupLayout, height: Int, width: Int) {
    self = max(
      PictureScale(people: layout.rows, pixels: height),
      PictureScale(people: layout.columns, pixels: width))
  }

  /// With so many pixels in place of each, and the same edges.
  package func finer(by factor: Int) -> PictureScale {
    PictureScale(people: people, pixels: pixels * factor)
  }

  /// The people along one pixel.
  package var side: Double { Double(people) / Double(pixels) }

  package static func < (one: PictureScale, two: PictureScale) -> Bool {
    one.people * two.pixels < two.people * one.pixels
  }

  /// Those under some pixels. Where people are larger than pixels, neighbours share one.
  package func people(in range: Range<Int>) -> Range<Int> {
    guard let last = range.last else { return edge(range.lowerBound)..<edge(range.lowerBound) }
    return edge(range.lowerBound)..<max(edge(last + 1), edge(last) + 1)
  }

  package func pixels(holding range: Range<Int>) -> Range<Int> {
    func firstPixel(from person: Int) -> Int { (person * pixels + people - 1) / people }
    func lastPixel(of person: Int) -> Int { firstPixel(from: (person / grain + 1) * grain) - 1 }
    let first = min(firstPixel(from: range.lowerBound), lastPixel(of: range.lowerBound))
    return first..<(range.last.map { lastPixel(of: $0) + 1 } ?? first)
  }

  private func edge(_ pixel: Int) -> Int { pixel * people / pixels / grain * grain }
}
