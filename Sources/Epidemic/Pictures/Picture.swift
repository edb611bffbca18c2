/// Which part of the group to picture, and how coarsely.
package struct Window: Hashable, Sendable {
  /// The sides, in people, that a pixel may have. From 64 up they are read from stored counts.
  package static let scales: [Int] =
    [1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 40, 48, 64, 128, 192]
    + (6...12).flatMap { power in (4...7).map { $0 << power } }

  /// The first pixel. Pixel `p` covers rows or columns `p * scale ..< (p + 1) * scale`.
  package var top: Int
  package var left: Int
  package var height: Int
  package var width: Int
  package var scale: Int

  package init(top: Int, left: Int, height: Int, width: Int, scale: Int) {
    self.top = top
    self.left = left
    self.height = height
    self.width = width
    self.scale = scale
  }

  /// The finest window that holds the whole group in at most so many pixels, if any scale does.
  package init(fitting layout: GroupLayout, height: Int, width: Int) {
    let fits = Self.scales.first { layout.rows <= $0 * height && layout.columns <= $0 * width }
    let scale = fits ?? Self.scales[Self.scales.count - 1]
    self.init(
      top: 0, left: 0, height: (layout.rows + scale - 1) / scale,
      width: (layout.columns + scale - 1) / scale, scale: scale)
  }

  /// The places under a pixel, counted from the window's corner.
  package func block(row: Int, column: Int) -> Block {
    Block(
      rows: (top + row) * scale..<(top + row + 1) * scale,
      columns: (left + column) * scale..<(left + column + 1) * scale)
  }
}

/// The mix of states under one pixel.
package struct Patch: Hashable, Sendable {
  package static let empty: Patch = Patch(counts: .zero)

  private var shares: SIMD8<UInt8> = .zero

  package init(_ health: Health) { shares[health.rawValue] = 255 }

  package init(counts: SIMD8<Int32>) {
    let total = Int(counts.wrappedSum())
    for health in 0..<6 where counts[health] > 0 {
      shares[health] = UInt8(truncatingIfNeeded: max(1, Int(counts[health]) * 255 / total))
    }
  }

  /// From 0 for no one to 255 for everyone. One person among billions still gives 1.
  package subscript(health: Health) -> Int { Int(shares[health.rawValue]) }

  /// The most common state, or `nil` where there is no one. At scale 1, the person's.
  package var majority: Health? {
    var best = 0
    for health in 1..<6 where shares[health] > shares[best] { best = health }
    return shares[best] == 0 ? nil : Health(rawValue: best)
  }
}

/// An unchanging copy of part of the group.
package struct Picture: Equatable, Sendable {
  package let window: Window
  private let patches: [Patch]

  /// Takes the patches row by row.
  package init(window: Window, patches: [Patch]) {
    self.window = window
    self.patches = patches
  }

  /// Counted from the window's corner, and empty outside it.
  package subscript(row: Int, column: Int) -> Patch {
    guard row >= 0, row < window.height, column >= 0, column < window.width else { return .empty }
    return patches[row * window.width + column]
  }
}
