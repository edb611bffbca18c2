import Exports
import Terminal
import Widgets

extension Theme {
  func draw(_ plot: [[TextChart.Cell]], at corner: Point, on canvas: inout Canvas) {
    for (y, cells) in zip(corner.y..., plot) {
      for (x, cell) in zip(corner.x..., cells) where cell != .blank {
        canvas.put(cell.scalar, at: Point(x: x, y: y), style: style(of: cell))
      }
    }
  }

  func style(of cell: TextChart.Cell) -> Style {
    var own: Style =
      switch cell.ink {
      case .axis: faint
      case .label: dim
      case .strong: strong
      case .playhead: Style(foreground: dim.foreground)
      // Bold dots carry further, but among 16 colours bold is another colour.
      case .line(let hue) where hasShades:
        Style(foreground: style(of: hue).foreground, attributes: .bold)
      case .faded(let hue) where hasShades:
        Style(foreground: style(of: hue).foreground.mixed(with: paper, amount: 0.5))
      case .faded(let hue): Style(foreground: style(of: hue).foreground, attributes: .dim)
      case .line(let hue), .band(let hue): style(of: hue)
      }
    if cell.isShaded { own.background = shade }
    return own
  }
}
