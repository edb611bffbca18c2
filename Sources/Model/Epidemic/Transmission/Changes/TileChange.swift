/// What moving people between states in one tile changes for the whole grid.
struct TileChange {
  var census: SIMD8<Int32> = .zero
  var cases: Int32 = 0
  var firstCases: Int32 = 0
  /// Newly isolated.
  var found: Int32 = 0
  var gainedSick: Bool = false
  var gainedHealthy: Bool = false
  var touchedTimers: Bool = false
  var timersDue: Int = 0
}
