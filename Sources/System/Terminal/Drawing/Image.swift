/// Real pixels, packed for a terminal. Packing takes a while, so make one away from the main queue.
package final class Image: Sendable {
  let width: Int
  let height: Int
  let base64: [UInt8]

  /// Takes the pixels row by row, with red in the lowest byte and opacity in the highest.
  package init(width: Int, height: Int, pixels: [UInt32]) {
    (self.width, self.height) = (width, height)
    base64 = Self.base64(PixelCompressor.zlibStream(of: pixels, width: width))
  }

  private static func base64(_ bytes: [UInt8]) -> [UInt8] {
    let digits: [UInt8] = Array(
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)
    var text: [UInt8] = []
    text.reserveCapacity(bytes.count / 3 * 4 + 4)
    for start in stride(from: 0, to: bytes.count, by: 3) {
      let count: Int = min(3, bytes.count - start)
      var bits: Int = 0
      for offset in 0..<3 { bits = bits << 8 | (offset < count ? Int(bytes[start + offset]) : 0) }
      for digit in 0..<4 {
        text.append(digit <= count ? digits[bits >> (18 - 6 * digit) & 63] : UInt8(ascii: "="))
      }
    }
    return text
  }
}
