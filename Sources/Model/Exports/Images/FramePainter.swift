import Commands
import Epidemic
import Pictures

/// Paints the whole group as pixels, with its counts and its curve beside it. Each cell is a person
/// or, in a large group, a square of them.
struct FramePainter: Sendable {
  let window: PictureWindow
  /// Both are even, as video needs.
  let width: Int
  let height: Int
  private let cellSize: Int
  private let panel: SidePanel

  /// `ending` is the last moment that will be painted, which fixes the scales.
  init(upTo ending: Snapshot, encoding: PictureEncoding) {
    let layout: GroupLayout = ending.status.layout
    let side: Int = (max(layout.rows, layout.columns) + encoding.mostCells - 1) / encoding.mostCells
    window = PictureWindow(holding: layout, at: PictureScale(side)).used(as: .image)
    cellSize = encoding.mostPixels / max(window.width, window.height)
    panel = SidePanel(
      of: ending, left: (window.width * cellSize + 1) & ~1, unit: encoding.mostPixels / 360)
    (width, height) = (panel.right, (max(window.height * cellSize, panel.leastHeight) + 1) & ~1)
  }

  var summary: String {
    let side: Int = Int(window.scale.side)
    return "\(width) x \(height) pixels" + (side > 1 ? ", \((side * side).people) to a cell" : "")
  }

  func paint(_ picture: Picture, at moment: StepCounts) -> Raster {
    var raster: Raster = Raster(width: width, height: height, colour: .paper)
    raster.draw(
      ShadedPicture(picture), side: cellSize, colours: MapColours(onLight: true),
      markSize: 3 * panel.unit)
    panel.draw(moment, on: &raster)
    return raster
  }
}
