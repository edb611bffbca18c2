import Epidemic

/// A picture as it is to be drawn: each pixel a blend of its people or, where colours cannot be
/// mixed, one of them picked by noise.
///
/// Lone cases and thin walls would be lost either way, so they are given more than their share.
package struct ShadedPicture: Equatable, Sendable {
  /// How much of the whole picture, in hundredths, may be given to what is thin.
  private static let allowance: Int = 7
  /// The share, out of 255, that the strongest pixel of something thin is raised to.
  private static let raised: Int = 215
  /// The least that can be seen on the healthy.
  private static let faintest: Int = 12
  /// The recovered and the dead are left out: where they are few would look like where they are many.
  private static let mustShow: [DisplayState] = [.vaccinated, .exposed, .isolated, .sick]
  /// The furthest through an illness first, so that a pixel goes through it as a person does, and
  /// the vaccinated keep their pixels as it passes. The healthy take what is left.
  private static let order: [DisplayState] = [
    .vaccinated, .isolated, .dead, .recovered, .sick, .exposed,
  ]

  package let picture: Picture
  /// Row by row, with what is thin raised.
  package private(set) var blends: [PixelShares]
  /// The look that a pixel must keep, being part of a lone case or a thin wall.
  private var thin: [DisplayState?]
  private let wake: DistanceFromHealthy
  package let hasHighlight: Bool

  package init(_ picture: Picture) {
    (self.picture, blends, wake) = (picture, picture.patches, DistanceFromHealthy(picture))
    thin = Array(repeating: nil, count: blends.count)
    hasHighlight = blends.contains { $0.isDimmed }
    guard window.scale.side > 1 else { return }
    let budget: Int = max(1, blends.count { !$0.isEmpty } * Self.allowance / 100)
    let present: UInt64 = blends.reduce(0) { $0 | $1.bits }
    for look in Self.mustShow where present >> UInt64(8 * look.rawValue) & 0xFF != 0 {
      raise(look, within: budget, amongBoxes: picture.hasBoxes)
    }
  }

  package var window: PictureWindow { picture.window }

  /// Counted from the window's corner. `nil` where there is no one.
  package subscript(row: Int, column: Int) -> DisplayState? {
    guard let index: Int = picture.index(row, column) else { return nil }
    if let look: DisplayState = thin[index] { return look }
    let patch: PixelShares = picture.patches[index]
    guard patch[.healthy] < 255 else { return .healthy }
    var (threshold, last): (Int, DisplayState?) = (noise(row, column), nil)
    // A share of 1 stands for anything too small to hold.
    for look in Self.order where patch[look] > 1 {
      (threshold, last) = (threshold - patch[look], look)
      if threshold < 0 { return look }
    }
    return patch[.healthy] > 0 ? .healthy : last
  }

  package func isThin(row: Int, column: Int) -> Bool {
    picture.index(row, column).map { thin[$0] != nil } == true
  }

  /// How far the sick of a pixel are behind the front, from 0 to `DistanceFromHealthy.deepest`.
  @inline(__always)
  package func depth(at index: Int) -> Int { wake[index] }

  /// From 0 to 254. It stays with its place, so a pixel changes only when its people do.
  private func noise(_ row: Int, _ column: Int) -> Int {
    Draws.scale(Draws(key: UInt64(window.top + row)).branch(0)[window.left + column], to: 255)
  }

  /// Something is thin if it is in at most 11 of the 5 × 5 pixels around: the rim of a patch has more.
  private mutating func raise(_ look: DisplayState, within budget: Int, amongBoxes: Bool) {
    let (width, patches): (Int, [PixelShares]) = (window.width, picture.patches)
    let (height, lane): (Int, Int) = (window.height, look.rawValue)
    var found: [(index: Int, strongest: Int)] = []
    for index in patches.indices
    where patches[index][lane: lane] > 0 && patches[index][lane: lane] < 255 {
      let (row, column): (Int, Int) = index.quotientAndRemainder(dividingBy: width)
      var (company, strongest, occupied): (Int, Int, Int) = (0, 0, 0)
      for y in max(0, row - 2)..<min(height, row + 3) where company <= 11 {
        for x in max(0, column - 2)..<min(width, column + 3) {
          let share: Int = patches[y * width + x][lane: lane]
          company &+= share > 0 ? 1 : 0
          occupied &+= patches[y * width + x].isEmpty ? 0 : 1
          if abs(y - row) < 2, abs(x - column) < 2 { strongest = max(strongest, share) }
        }
      }
      // At an edge there are fewer pixels to be in.
      if amongBoxes ? 25 * company <= 11 * occupied : company <= 11 && company < occupied {
        found.append((index, strongest))
      }
    }
    // A wall is as long as a small picture is wide, and must not fade for that.
    let room: Int = max(budget, look == .vaccinated ? 4 * width : 0)
    var strength: Int = Self.raised * min(room, found.count) / max(1, found.count)
    // A town's first cases must not outshine one where it is rife.
    if amongBoxes, look != .vaccinated {
      let thick: Int = patches.count { $0[lane: lane] > 2 }
      strength = max(strength * 2 / (2 + thick), min(strength, Self.faintest))
    }
    for (index, strongest) in found {
      let own: Int = patches[index][look]
      let share: Int = own * strength / strongest
      if share > blends[index][look] { blends[index] = blends[index].raising(look, to: share) }
      let (row, column): (Int, Int) = index.quotientAndRemainder(dividingBy: width)
      if 3 * own >= strongest, noise(row, column) * Self.raised < 255 * strength {
        thin[index] = look
      }
    }
  }
}
