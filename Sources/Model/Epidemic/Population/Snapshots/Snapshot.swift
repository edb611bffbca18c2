/// One moment of a run: its counts agree with its pictures, and it never shows half a step.
package struct Snapshot: Sendable {
  package var status: Status
  package var curve: [StepCounts]
  package var areaCurves: AreaCurves
  package var marks: [ChangeMark]
  /// The stretches of steps in which the rule was not the starting one.
  package var changedStretches: [ClosedRange<Int>]
  package var pictures: [Picture]
  /// By subgroup and state, the people in the step of the first cases. Empty if the curve tells that.
  package var statesAtFirstCases: [[Int]] = []
  package var network: Network? = nil
  /// The two ends of each link that carried a case in the last step, in a small network.
  package var carried: [[Place]] = []

  package func picture(_ role: PictureWindow.Role) -> Picture? {
    pictures.first { $0.window.role == role }
  }
}

/// An unchanging copy of part of the group.
package struct Picture: Equatable, Sendable {
  package let window: PictureWindow
  /// Row by row.
  package let patches: [PixelShares]
  var counts: [SIMD8<Int32>] = []
  /// Whether the sick with no one healthy near them can do no more, and so are drawn darker.
  package internal(set) var hasWake: Bool = false
  package internal(set) var hasBoxes: Bool = false
  /// Those of the model, and for each pixel how much of its look each one is, from 0 to 255.
  package internal(set) var ownStates: [StateLine] = []
  package internal(set) var ownShares: [SIMD16<UInt8>] = []

  /// Counted from the window's corner, and empty outside it.
  package subscript(row: Int, column: Int) -> PixelShares {
    index(row, column).map { patches[$0] } ?? .empty
  }

  /// The number among the own states of the one that a pixel's one person is in.
  package func ownState(row: Int, column: Int) -> Int? {
    guard !ownShares.isEmpty, let index = index(row, column) else { return nil }
    return ownShares[index].indices.first { ownShares[index][$0] == 255 }
  }

  /// Everyone under a pixel. Only a map has these.
  package func census(row: Int, column: Int) -> Census {
    var census: Census = Census()
    if !counts.isEmpty, let index: Int = index(row, column) { census.add(counts[index]) }
    return census
  }

  @inline(__always)
  package func index(_ row: Int, _ column: Int) -> Int? {
    row >= 0 && row < window.height && column >= 0 && column < window.width
      ? row * window.width + column : nil
  }
}
