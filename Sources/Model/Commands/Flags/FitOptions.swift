/// What the flags of `fit` asked for.
package struct FitOptions: Equatable, Sendable {
  package static let efforts: ClosedRange<Int> = 20...5_000
  package static let forecasts: ClosedRange<Int> = 0...1_000

  /// How many values each round of the search tries.
  package var effort: Int = 400
  package var save: String? = nil
  package var reporting: Reporting = Reporting()
  /// The steps past the last row.
  package var forecast: Int = 0
}
