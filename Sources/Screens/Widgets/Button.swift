/// A labelled control that stands for `action`.
package struct Button<Action: Equatable> {
  package var label: String
  package var action: Action
  /// Whether it is the one that most people want.
  package var isMain: Bool
  /// Whether it starts a new group, and so stands further from the last button if there is room.
  package var startsGroup: Bool

  /// One that would do nothing useful now is drawn faintly, and keeps its place.
  package var isUseful: Bool = true

  package init(_ label: String, _ action: Action, isMain: Bool = false, startsGroup: Bool = false) {
    self.label = label
    self.action = action
    self.isMain = isMain
    self.startsGroup = startsGroup
  }
}
