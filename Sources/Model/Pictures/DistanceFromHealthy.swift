import Epidemic

/// How far each pixel is from anyone healthy. It is worked out from the picture alone, so it costs
/// no memory for each person and is the same however the run got there.
package struct DistanceFromHealthy: Equatable, Sendable {
  package static let deepest: Int = 12

  private var depths: [UInt8] = []

  init(_ picture: Picture) {
    guard picture.hasWake else { return }
    let (width, height): (Int, Int) = (picture.window.width, picture.window.height)
    let (pitch, length): (Int, Int) = (width + 2, 5 * max(3, max(width, height) / 9))
    // With a margin all round. A pixel sideways is 5 and one diagonally 7, which is nearly a circle.
    var distances: [Int16] = Array(repeating: Int16(length + 5), count: pitch * (height + 2))
    let patches: [PixelShares] = picture.patches
    distances.withUnsafeMutableBufferPointer { distances in
      func sweep(_ row: Int, by step: Int) {
        let (start, earlier): (Int, Int) = ((row + 1) * pitch + 1, -step * pitch)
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
