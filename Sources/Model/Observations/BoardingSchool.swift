/// The boys in bed with influenza, of 763, on each day from 22 January 1978.
///
/// From the British Medical Journal 1978;1:587, as read off its figure by De Vries et al. (2006),
/// by way of reconverse/outbreaks (MIT licence).
enum BoardingSchool {
  static let name: String = "school"

  private static let inBed: [Int] = [3, 8, 26, 76, 225, 298, 258, 233, 189, 128, 68, 29, 14, 4]

  /// As a file, so that every option means the same for it.
  static var bytes: [UInt8] {
    Array(("day,in_bed\n" + inBed.enumerated().map { "\($0),\($1)\n" }.joined()).utf8)
  }
}
