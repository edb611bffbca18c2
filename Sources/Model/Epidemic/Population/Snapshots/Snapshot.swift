/// One moment of a run: its counts agree with its pictures, and it never shows half a step.
package struct Snapshot: Sendable {
  package var status: Status
  package var curve: [StepCounts]
  package var areaCurves: AreaCurves
  package var marks: [ChangeMark]
  /// The stretches of steps in which the rule was not the starting one.
  package var changedStretches: [ClosedRange<Int>]
  package var pictures: [Picture]
  /// Each subgroup's counts in the step of the first cases.
  package var subgroupsAtFirstCases: [Census] = []

  package func picture(_ role: PictureWindow.Role) -> Picture? {
    pictures.first { $0.window.role == role }
  }
}
