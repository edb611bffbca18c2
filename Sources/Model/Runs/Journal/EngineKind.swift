/// How a run's steps are taken. A seed gives another outbreak with each.
package enum EngineKind: String, CaseIterable, Sendable {
  /// Everyone is followed, at their place.
  case people
  /// People who are alike are counted. Nothing in the run may need a place.
  case counts
}
