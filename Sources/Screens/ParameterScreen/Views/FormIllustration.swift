import Epidemic
import Terminal
import Widgets

/// The picture above the form: a crowd with a ragged outbreak in its middle.
struct FormIllustration {
  let frame: Rect

  func draw(on canvas: inout Canvas, theme: Theme) {
    let columns = (frame.width + 1) / 2
    let raggedness = Draws(key: 3)
    for row in 0..<frame.height {
      for column in 0..<columns {
        let (across, down) = (abs(column - columns / 2), abs(row - frame.height / 2))
        let reach = 5 + Draws.scale(raggedness.branch(row)[column], to: 3)
        let health: DisplayState =
          across + down * down * 24 / (frame.height * frame.height) < reach ? .sick : .healthy
        canvas.put(
          theme.glyph(of: health), at: Point(x: frame.x + 2 * column, y: frame.y + row),
          style: theme.style(of: health))
      }
    }
  }
}
