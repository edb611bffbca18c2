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
