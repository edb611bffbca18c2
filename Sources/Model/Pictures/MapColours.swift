import Epidemic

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
    let variant: Int = shaded.blends[index].variant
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
    let patch: PixelShares = shaded.blends[index]
    var (sum, weight): (SIMD4<Float>, Float) = (.zero, 0)
    for lane in 0..<looks.count where patch[lane: lane] > 0 {
      let own: SIMD4<Float> =
        lane == sickLane
        ? sick(at: index, of: shaded, depth: shaded.depth(at: index))
        : shade(of: lane, at: index, in: shaded)
      // Within a box people mix, and a wave that peaks at a quarter of them would pass almost unseen.
      let share: Float =
        Float(patch[lane: lane]) * (lane == sickLane && shaded.picture.hasBoxes ? 5 : 1)
      (sum, weight) = (sum + own * share, weight + share)
    }
    guard weight > 0 else { return nil }
    var blend: Colour = Colour(channels: sum / weight)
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
