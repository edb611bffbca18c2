import Terminal
import Widgets

/// Shows how much of one direction is in sight, and turns a click on it into a row or column.
struct ScrollBar {
  let track: Rect
  private let axis: ViewportAxis
  private let isVertical: Bool

  /// `nil` if there is nothing to scroll to, or no room for a bar.
  init?(vertical isVertical: Bool, viewport: Viewport, layout: ScreenLayout) {
    self.isVertical = isVertical
    track = isVertical ? layout.verticalTrack : layout.horizontalTrack
    axis = isVertical ? viewport.vertical : viewport.horizontal
    guard !track.isEmpty, !axis.showsAll else { return nil }
  }

  private var length: Int { isVertical ? track.height : track.width }

  func jump(to point: Point) -> ViewMove {
    let cell = isVertical ? point.y - track.y : point.x - track.x
    let person = axis.person(at: cell, alongTrackOf: length)
    return isVertical ? .jump(row: person, column: nil) : .jump(row: nil, column: person)
  }

  func draw(on canvas: inout Canvas, theme: Theme) {
    let inSight = axis.peopleInSight
    let size = max(1, inSight.count * length / axis.people)
    let start = inSight.lowerBound * (length - size) / (axis.people - inSight.count)
    let thumb =
      isVertical
      ? Rect(x: track.x, y: track.y + start, width: 1, height: size)
      : Rect(x: track.x + start, y: track.y, width: size, height: 1)
    canvas.fill(track, with: isVertical ? "│" : "─", style: theme.faint)
    canvas.fill(thumb, with: theme.symbol(isVertical ? "┃" : "━", ascii: "="), style: theme.accent)
  }
}
