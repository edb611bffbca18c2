/// Student's t distribution.
package enum StudentT {
  private static let normal: Double = 1.959964
  private static let fewest: [Double] = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646]

  /// The t that 95% lie within. Past the table, the Cornish-Fisher series is good to 0.001.
  package static func twoSided95(freedom: Int) -> Double {
    guard freedom > fewest.count else { return fewest[max(1, freedom) - 1] }
    let (square, count): (Double, Double) = (normal * normal, Double(freedom))
    let first: Double = (square + 1) / 4
    let second: Double = ((5 * square + 16) * square + 3) / 96
    let third: Double = (((3 * square + 19) * square + 17) * square - 15) / 384
    return normal * (1 + (first + (second + third / count) / count) / count)
  }
}
