import Epidemic
import Exports
import Pictures
import Terminal

/// A snapshot's map, made ready to draw.
struct MapArtwork: Sendable {
  let shaded: ShadedPicture
  /// The same people in real pixels, where the terminal draws them.
  let image: Image?
  private let source: Source?

  /// All that an image is made from.
  private struct Source: Equatable {
    let picture: Picture
    let cells: Size
    let cellWidth: Int
    let isLight: Bool

    func image(after earlier: Image?) -> Image {
      let window = picture.window
      let across = cells.width * cellWidth
      // The terminal stretches it, and would blur people who are large.
      let side = window.scale == .one ? max(1, (across + window.width / 2) / window.width) : 1
      var raster = Raster(width: window.width * side, height: window.height * side)
      raster.draw(
        ShadedPicture(picture), side: side, colours: MapColours(onLight: isLight),
        markSize: max(1, 5 * raster.width / across))
      return Image(
        pixels: raster.pixels, size: Size(width: raster.width, height: raster.height), over: cells,
        after: earlier)
    }
  }

  /// `nil` if the snapshot has no map. What has not changed since `earlier` is not made again, and
  /// so not sent again.
  init?(
    of snapshot: Snapshot?, in viewport: Viewport, profile: TerminalProfile,
    after earlier: MapArtwork?
  ) {
    guard let map = snapshot?.picture(.map) else { return nil }
    shaded = earlier.flatMap { $0.shaded.picture == map ? $0.shaded : nil } ?? ShadedPicture(map)
    source = snapshot?.picture(.image).map {
      Source(
        picture: $0,
        cells: Size(width: viewport.horizontal.cells.count, height: viewport.vertical.cells.count),
        cellWidth: profile.cellPixels?.width ?? 1, isLight: profile.isLightBackground)
    }
    image = source == earlier?.source ? earlier?.image : source?.image(after: earlier?.image)
  }
}
