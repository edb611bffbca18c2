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
  private let boxes: SubgroupBoxes?
  private let cellSize: Int
  private let panel: SidePanel

  /// `ending` is the last moment that will be painted, which fixes the scales. The limits are for one
  /// side of the map.
  init(upTo ending: Snapshot, mostPixels: Int, mostCells: Int) {
    let layout: GroupLayout = ending.status.layout
    boxes = layout.boxes
    let side: Int = (max(layout.rows, layout.columns) + mostCells - 1) / mostCells
    window = PictureWindow(holding: layout, at: PictureScale(side)).used(as: .image)
    cellSize = mostPixels / max(window.width, window.height)
    panel = SidePanel(
      of: ending, left: (window.width * cellSize + 1) & ~1, unit: mostPixels / 360)
    width = panel.right
    height = (max(window.height * cellSize, panel.leastHeight) + 1) & ~1
  }

  /// Each in the top corner of its box, as large as fits.
  private func drawNames(on raster: inout Raster) {
    for (box, member) in zip(boxes?.all ?? [], boxes?.subgroups.members ?? []) where box.size > 0 {
      let (rows, columns): (Range<Int>, Range<Int>) = (
        window.scale.pixels(holding: box.block.rows),
        window.scale.pixels(holding: box.block.columns)
      )
      let choices: [(name: String, dot: Int)] = [panel.unit, panel.unit / 2, (panel.unit + 2) / 3]
        .flatMap { (dot: Int) in
          [member.name, member.code].compactMap { $0.map { ($0, dot) } }
        }
      guard
        let (name, dot) = choices.first(where: {
          (6 * $0.name.count + 1) * $0.dot <= columns.count * cellSize
            && 18 * $0.dot <= rows.count * cellSize
        })
      else { continue }
      let x = columns.lowerBound * cellSize
      let y = rows.lowerBound * cellSize
      raster.fill(x: x, y: y, width: (6 * name.count + 1) * dot, height: 9 * dot, with: .paper)
      raster.write(name, x: x + dot, y: y + dot, dot: dot, colour: .ink)
    }
  }

  var summary: String {
    let side = Int(window.scale.side)
    return "\(width) x \(height) pixels" + (side > 1 ? ", \((side * side).people) to a cell" : "")
  }

  func paint(_ picture: Picture, at moment: StepCounts) -> Raster {
    var raster = Raster(width: width, height: height, colour: .paper)
    raster.draw(
      ShadedPicture(picture), side: cellSize, colours: MapColours(onLight: true),
      markSize: 3 * panel.unit)
    drawNames(on: &raster)
    panel.draw(moment, on: &raster)
    return raster
  }
}
