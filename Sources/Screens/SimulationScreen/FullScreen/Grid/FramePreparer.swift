import Dispatch
import Epidemic
import Pictures
import Terminal

/// Holds the frame to draw, with its maps. An image is painted and packed on a queue of its own, and
/// its frame waits for it, so that the counters never run ahead of the people.
@MainActor
final class FramePreparer {
  struct Prepared: Sendable {
    let frame: SimulationFrame
    let map: MapArtwork?
    let compared: MapArtwork?

    init(_ frame: SimulationFrame, profile: TerminalProfile, after earlier: Prepared?) {
      self.frame = frame
      map = MapArtwork(
        of: frame.snapshot, in: frame.viewport, profile: profile, after: earlier?.map)
      compared = MapArtwork(
        of: frame.comparison?.snapshot, in: frame.viewport, profile: profile,
        after: earlier?.compared)
    }
  }

  private(set) var latest: Prepared?
  private let queue: DispatchQueue = DispatchQueue(label: "contagion.images", qos: .userInitiated)
  private var isBusy: Bool = false
  private var whenFree: [@MainActor () -> Void] = []

  func prepare(
    _ frame: SimulationFrame, profile: TerminalProfile, then done: @escaping @MainActor () -> Void
  ) {
    guard !isBusy else {
      return afterwards { [self] in prepare(frame, profile: profile, then: done) }
    }
    guard frame.snapshot.picture(.image) != nil else {
      latest = Prepared(frame, profile: profile, after: latest)
      return done()
    }
    isBusy = true
    queue.async { [latest] in
      let prepared = Prepared(frame, profile: profile, after: latest)
      DispatchQueue.main.async { [self] in
        self.latest = prepared
        isBusy = false
        done()
        while !isBusy, !whenFree.isEmpty { whenFree.removeFirst()() }
      }
    }
  }

  /// At once if nothing is being prepared.
  func afterwards(_ work: @escaping @MainActor () -> Void) {
    if isBusy { whenFree.append(work) } else { work() }
  }
}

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
        ShadedPicture(picture), side: side, onLight: isLight,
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
