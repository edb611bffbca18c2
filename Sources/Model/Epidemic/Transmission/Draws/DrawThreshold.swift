/// A chance as the draw below which it happens, so that testing it takes one comparison.
struct DrawThreshold: Equatable {
  static let always: DrawThreshold = DrawThreshold(.always)

  private let limit: UInt64

  init(_ chance: Chance) {
    guard chance != .always else {
      limit = .max
      return
    }
    let (quotient, rest) = UInt64(Chance.scale).dividingFullWidth((UInt64(chance.billionths), 0))
    limit = quotient + (rest == 0 ? 0 : 1)
  }

  /// For a chance that has been multiplied, and may be over 100% or between billionths.
  init(billionths: Double) {
    self.init(Chance(billionths: Int(min(billionths, Double(Chance.scale)).rounded(.up))))
  }

  var isNever: Bool { limit == 0 }

  @inline(__always)
  func happens(_ draw: UInt64) -> Bool { draw < limit }

  /// 1 if it happens and 0 if not, for counting without a branch.
  @inline(__always)
  func hits(_ draw: UInt64) -> Int { draw < limit ? 1 : 0 }
}
