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
