/// What the flags of `fit` asked for.
package struct FitOptions: Equatable, Sendable {
  package static let efforts: ClosedRange<Int> = 20...5_000

  /// What every batch of the search is a multiple of.
  package var effort: Int = 400
  package var save: String? = nil
}
