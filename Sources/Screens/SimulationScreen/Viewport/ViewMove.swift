import Commands
import Epidemic

package enum ViewMove: Equatable, Sendable {
  /// By so many people, or else by a good part of the view.
  case scroll(ScrollDirection, people: Int?)
  /// By one notch of a wheel.
  case nudge(ScrollDirection)
  /// By all of the view but one line.
  case page(ScrollDirection)
  case zoom(ZoomChange)
  /// To the zoom that the group opens at.
  case open
  /// Keeps the person at a spot where they are.
  case zoomAround(Viewport.Spot, ZoomChange)
  /// Brings a block into view, zooming out if it needs to, and from a map zooming in.
  case show(Block)
  /// Moves only if none of the block is in sight.
  case follow(Block)
  /// Puts a row, a column or both in the middle.
  case jump(row: Int?, column: Int?)
  case resize(Viewport.Space)
}
