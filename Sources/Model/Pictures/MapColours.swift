import Epidemic

/// Turns a mosaic into colours, for the screen and for exports alike.
package struct MapColours: Sendable {
  private let isLight: Bool
  private let sickLane: Int = DisplayState.sick.rawValue
  private let looks: [SIMD4<Float>]
  /// The sick at each depth of a wake.
  private let wake: [SIMD4<Float>]

  package init(onLight isLight: Bool) {
    self.isLight = isLight
    looks = DisplayState.allCases.map { Colour(.look($0), onLight: isLight).channels }
    wake = (0...DistanceFromHealthy.deepest).map {
      Colour.front(onLight: isLight)
        .mixed(
          with: .wake(onLight: isLight), amount: Double($0) / Double(DistanceFromHealthy.deepest)
        ).channels
    }
  }

  /// For a lone case.
  func mark(in shaded: ShadedPicture) -> Colour {
    Colour(channels: shaded.picture.hasWake ? wake[0] : looks[DisplayState.sick.rawValue])
  }

  /// A pixel's people, blended. `nil` where there is no one.
  @inline(__always)
  package func colour(at index: Int, of shaded: ShadedPicture) -> Colour? {
    let patch: PixelShares = shaded.blends[index]
    var (sum, weight): (SIMD4<Float>, Float) = (.zero, 0)
    for lane in 0..<looks.count where patch[lane: lane] > 0 {
      let isInWake: Bool = lane == sickLane && shaded.picture.hasWake
      sum += (isInWake ? wake[shaded.depth(at: index)] : looks[lane]) * Float(patch[lane: lane])
      weight += Float(patch[lane: lane])
    }
    guard weight > 0 else { return nil }
    let blend: Colour = Colour(channels: sum / weight)
    guard shaded.hasHighlight else { return blend }
    guard !patch.isDimmed else {
      return blend.mixed(with: isLight ? .paper : .darkPaper, amount: 0.45)
    }
    // The healthy are so quiet that those in a highlight must be raised to be seen.
    return blend.mixed(
      with: isLight ? .ink : .paper, amount: 0.22 * Double(patch[.healthy]) / Double(weight))
  }
}
