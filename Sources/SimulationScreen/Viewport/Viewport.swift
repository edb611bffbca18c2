import Commands
import Epidemic

package enum ViewMove: Equatable, Sendable {
  /// By so many people, or else by a good part of the view.
  case scroll(Heading, people: Int?)
  case zoom(ZoomChange)
  /// Brings a block into view, zooming out if it needs to.
  case show(Block)
  /// Moves only if none of the block is in sight.
  case follow(Block)
}

/// Which part of the group is on the screen, and how large.
package struct Viewport: Equatable, Sendable {
  package let layout: GroupLayout

  package init(layout: GroupLayout) {
    self.layout = layout
  }

  package var windows: [Window] { [] }

  package mutating func apply(_ move: ViewMove) {}

  /// The same space on the screen, for another group.
  package func replacingGroup(with layout: GroupLayout) -> Viewport { Viewport(layout: layout) }
}
