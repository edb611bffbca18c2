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
    let budget = max(1, blends.count { !$0.isEmpty } * Self.allowance / 100)
    let present: UInt64 = blends.reduce(0) { $0 | $1.bits }
    for look in Self.mustShow where present >> UInt64(8 * look.rawValue) & 0xFF != 0 {
      raise(look, within: budget, amongBoxes: picture.hasBoxes)
    }
  }

  package var window: PictureWindow { picture.window }

  /// Counted from the window's corner. `nil` where there is no one.
  package subscript(row: Int, column: Int) -> DisplayState? {
    guard let index = picture.index(row, column) else { return nil }
    if let look = thin[index] { return look }
    let patch = picture.patches[index]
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
    let (width, patches) = (window.width, picture.patches)
    let (height, lane) = (window.height, look.rawValue)
    var found: [(index: Int, strongest: Int)] = []
    for index in patches.indices
    where patches[index][lane: lane] > 0 && patches[index][lane: lane] < 255 {
      let (row, column) = index.quotientAndRemainder(dividingBy: width)
      var (company, strongest, occupied) = (0, 0, 0)
      for y in max(0, row - 2)..<min(height, row + 3) where company <= 11 {
        for x in max(0, column - 2)..<min(width, column + 3) {
          let share = patches[y * width + x][lane: lane]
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
    let room = max(budget, look == .vaccinated ? 4 * width : 0)
    var strength = Self.raised * min(room, found.count) / max(1, found.count)
    // A town's first cases must not outshine one where it is rife.
    if amongBoxes, look != .vaccinated {
      let thick = patches.count { $0[lane: lane] > 2 }
      strength = max(strength * 2 / (2 + thick), min(strength, Self.faintest))
    }
    for (index, strongest) in found {
      let own = patches[index][look]
      let share = own * strength / strongest
      if share > blends[index][look] { blends[index] = blends[index].raising(look, to: share) }
      let (row, column) = index.quotientAndRemainder(dividingBy: width)
      if 3 * own >= strongest, noise(row, column) * Self.raised < 255 * strength {
        thin[index] = look
      }
    }
  }
}

/// How far each pixel is from anyone healthy. It is worked out from the picture alone, so it costs
/// no memory for each person and is the same however the run got there.
package struct DistanceFromHealthy: Equatable, Sendable {
  package static let deepest: Int = 12

  private var depths: [UInt8] = []

  init(_ picture: Picture) {
    guard picture.hasWake else { return }
    let (width, height) = (picture.window.width, picture.window.height)
    let (pitch, length) = (width + 2, 5 * max(3, max(width, height) / 9))
    // With a margin all round. A pixel sideways is 5 and one diagonally 7, which is nearly a circle.
    var distances = Array(repeating: Int16(length + 5), count: pitch * (height + 2))
    let patches = picture.patches
    distances.withUnsafeMutableBufferPointer { distances in
      func sweep(_ row: Int, by step: Int) {
        let (start, earlier) = ((row + 1) * pitch + 1, -step * pitch)
        for index in start..<start + width {
          let corner: Int16 = min(distances[index + earlier - 1], distances[index + earlier + 1])
          distances[index] = min(distances[index], distances[index + earlier] &+ 5, corner &+ 7)
        }
        var (index, last): (Int, Int16) = (step > 0 ? start : start + width - 1, .max / 2)
        for _ in 0..<width {
          last = min(distances[index], last &+ 5)
          distances[index] = last
          index &+= step
        }
      }
      for row in 0..<height {
        for column in 0..<width where patches[row * width + column][lane: 0] > 0 {
          distances[(row + 1) * pitch + 1 + column] = 0
        }
        sweep(row, by: 1)
      }
      for row in (0..<height).reversed() { sweep(row, by: -1) }
    }
    let depthAt: [UInt8] = (0...length + 5).map {
      $0 <= 7 ? 0 : UInt8(min(Self.deepest, 1 + ($0 - 5) * Self.deepest / length))
    }
    depths = Array(repeating: 0, count: patches.count)
    for row in 0..<height {
      for column in 0..<width {
        depths[row * width + column] = depthAt[Int(distances[(row + 1) * pitch + 1 + column])]
      }
    }
  }

  @inline(__always)
  subscript(index: Int) -> Int { depths.isEmpty ? 0 : Int(depths[index]) }
}

/// Turns a mosaic into colours, for the screen and for exports alike.
package struct MapColours: Sendable {
  private let isLight: Bool
  private let sickLane: Int = DisplayState.sick.rawValue
  private let looks: [SIMD4<Float>]
  /// The sick at each depth of a wake.
  private let wake: [SIMD4<Float>]
  private let variants: [SIMD4<Float>]
  private let own: [(lane: Int, shade: SIMD4<Float>)]

  package init(onLight isLight: Bool, for picture: Picture) {
    self.isLight = isLight
    own = picture.ownStates.keys.map {
      ($0.look?.rawValue ?? 0, Colour($0.hue, onLight: isLight).channels)
    }
    looks = DisplayState.allCases.map { Colour(.look($0), onLight: isLight).channels }
    variants = (1...3).map { Colour(.variant($0), onLight: isLight).channels }
    wake = (0...DistanceFromHealthy.deepest).map {
      Colour.front(onLight: isLight)
        .mixed(
          with: .wake(onLight: isLight), amount: Double($0) / Double(DistanceFromHealthy.deepest)
        ).channels
    }
  }

  /// For a lone case.
  func mark(at index: Int, of shaded: ShadedPicture) -> Colour {
    Colour(channels: sick(at: index, of: shaded, depth: 0))
  }

  @inline(__always)
  private func sick(at index: Int, of shaded: ShadedPicture, depth: Int) -> SIMD4<Float> {
    let variant = shaded.blends[index].variant
    return variant > 0
      ? variants[variant - 1]
      : shaded.picture.hasWake ? wake[depth] : shade(of: sickLane, at: index, in: shaded)
  }

  /// A look's colour, blended with the shades of its own states.
  @inline(__always)
  private func shade(of lane: Int, at index: Int, in shaded: ShadedPicture) -> SIMD4<Float> {
    var colour = looks[lane]
    for number in own.indices where own[number].lane == lane {
      colour +=
        (own[number].shade - looks[lane]) * Float(shaded.picture.ownShares[index][number]) / 255
    }
    return colour
  }

  /// A pixel's people, blended. `nil` where there is no one.
  @inline(__always)
  package func colour(at index: Int, of shaded: ShadedPicture) -> Colour? {
    let patch = shaded.blends[index]
    var (sum, weight): (SIMD4<Float>, Float) = (.zero, 0)
    for lane in 0..<looks.count where patch[lane: lane] > 0 {
      let own: SIMD4<Float> =
        lane == sickLane
        ? sick(at: index, of: shaded, depth: shaded.depth(at: index))
        : shade(of: lane, at: index, in: shaded)
      // Within a box people mix, and a wave that peaks at a quarter of them would pass almost unseen.
      let share = Float(patch[lane: lane]) * (lane == sickLane && shaded.picture.hasBoxes ? 5 : 1)
      (sum, weight) = (sum + own * share, weight + share)
    }
    guard weight > 0 else { return nil }
    var blend = Colour(channels: sum / weight)
    // Boxes stay apart, even where the gap between them is less than a pixel.
    if patch.emptiness > 0 {
      blend = blend.mixed(
        with: isLight ? .paper : .darkPaper, amount: min(0.8, Double(patch.emptiness) / 32))
    }
    guard shaded.hasHighlight else { return blend }
    guard !patch.isDimmed else {
      return blend.mixed(with: isLight ? .paper : .darkPaper, amount: 0.45)
    }
    // The healthy are so quiet that those in a highlight must be raised to be seen.
    return blend.mixed(
      with: isLight ? .ink : .paper, amount: 0.22 * Double(patch[.healthy]) / Double(weight))
  }
}
