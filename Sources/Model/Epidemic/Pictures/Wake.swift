/// How far each pixel is from anyone healthy. It is worked out from the picture alone, so it costs
/// no memory for each person and is the same however the run got there.
package struct Wake: Equatable, Sendable {
  package static let deepest: Int = 12

  private var depths: [UInt8] = []

  init(_ picture: Picture) {
    guard picture.hasWake else { return }
    let (width, height): (Int, Int) = (picture.window.width, picture.window.height)
    // A pixel sideways is 5 and one diagonally 7, which is nearly a circle.
    var distances: [Int32] = picture.patches.map { $0[.healthy] > 0 ? 0 : .max / 2 }
    func sweep(by step: Int) {
      for row in stride(from: step > 0 ? 0 : height - 1, to: step > 0 ? height : -1, by: step) {
        for column in stride(from: step > 0 ? 0 : width - 1, to: step > 0 ? width : -1, by: step) {
          var best: Int32 = distances[row * width + column]
          guard best > 0 else { continue }
          @inline(__always) func consider(_ down: Int, _ across: Int, _ cost: Int32) {
            guard let near: Int = picture.index(row + down, column + across) else { return }
            best = min(best, distances[near] + cost)
          }
          consider(0, -step, 5)
          consider(-step, -1, 7)
          consider(-step, 0, 5)
          consider(-step, 1, 7)
          distances[row * width + column] = best
        }
      }
    }
    sweep(by: 1)
    sweep(by: -1)
    let length: Int = 5 * max(3, max(width, height) / 9)
    depths = distances.map {
      $0 <= 7 ? 0 : UInt8(min(Self.deepest, 1 + Int($0 - 5) * Self.deepest / length))
    }
  }

  @inline(__always)
  subscript(index: Int) -> Int { depths.isEmpty ? 0 : Int(depths[index]) }
}
