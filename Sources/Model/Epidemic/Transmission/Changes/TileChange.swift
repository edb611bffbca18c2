/// What moving people between states in one tile changes for the whole grid.
struct TileChange {
  var census: SIMD8<Int32> = .zero
  /// By the variant's number.
  var variants: SIMD4<Int16> = .zero
  var cases: Int16 = 0
  var firstCases: Int16 = 0
  var onsets: Int16 = 0
  /// Newly isolated.
  var found: Int16 = 0
  var refilledDead: Int16 = 0
  var touchedSymptoms: Bool = false
  var gainedSick: Bool = false
  var gainedHealthy: Bool = false
  var touchedTimers: Bool = false
  var timersDue: Int = 0
}
