import Epidemic
import Exports
import Pictures
import Terminal

/// A snapshot's map, made ready to draw.
struct MapArtwork: Sendable {
  let shaded: ShadedPicture
  /// The same people in real pixels, where the terminal draws them.
  let image: Image?
  private let source: Picture?
  private let isLight: Bool

  /// `nil` if the snapshot has no map. What has not changed since `earlier` is not made again, and
  /// so not sent again.
  init?(of snapshot: Snapshot?, profile: TerminalProfile, after earlier: MapArtwork?) {
    guard let map: Picture = snapshot?.picture(.map) else { return nil }
    shaded = earlier.flatMap { $0.shaded.picture == map ? $0.shaded : nil } ?? ShadedPicture(map)
    (source, isLight) = (snapshot?.picture(.image), profile.isLightBackground)
    guard source != earlier?.source || isLight != earlier?.isLight else {
      image = earlier?.image
      return
    }
    image = source.map { (picture: Picture) -> Image in
      let window: PictureWindow = picture.window
      let across: Int = map.window.width * (profile.cellPixels?.width ?? 1)
      // The terminal stretches it, and would blur people who are large.
      let side: Int = window.scale == .one ? max(1, (across + window.width / 2) / window.width) : 1
      var raster: Raster = Raster(width: window.width * side, height: window.height * side)
      raster.draw(
        ShadedPicture(picture), side: side, colours: MapColours(onLight: profile.isLightBackground),
        markSize: max(1, 5 * window.width * side / across))
      return Image(width: raster.width, height: raster.height, pixels: raster.pixels)
    }
  }
}
