/// Writes pixels as a zlib stream (RFC 1950 and 1951), since the build may need no library for it.
///
/// A map repeats the pixel before, the row above or a recent colour, so only those are looked for.
struct PixelCompressor {
  /// Both in pixels.
  private static let longestCopy: Int = 64
  private static let furthestCopy: Int = 8_192

  private var bytes: [UInt8] = [0x78, 0x01]
  private var pending: UInt64 = 0
  private var pendingBits: Int = 0

  static func zlibStream(of pixels: [UInt32], width: Int) -> [UInt8] {
    var stream: PixelCompressor = PixelCompressor()
    // One last block, in the fixed codes.
    stream.put(0b011, bits: 3)
    pixels.withUnsafeBufferPointer { stream.compress($0, width: width) }
    stream.put(symbol: 256)
    stream.put(0, bits: -stream.pendingBits & 7)
    stream.put(Int(checksum(of: pixels).byteSwapped), bits: 32)
    return stream.bytes
  }

  private mutating func compress(_ pixels: UnsafeBufferPointer<UInt32>, width: Int) {
    var lastSeen: [Int] = Array(repeating: -1, count: 4_096)
    var index: Int = 0
    while index < pixels.count {
      let slot: Int = Int((pixels[index] &* 0x9E37_79B1) >> 20)
      let most: Int = min(Self.longestCopy, pixels.count - index)
      var best: (length: Int, distance: Int) = (0, 0)
      func consider(_ start: Int) {
        guard start >= 0, index - start <= Self.furthestCopy, best.length < most else { return }
        var length: Int = 0
        while length < most, pixels[start + length] == pixels[index + length] { length += 1 }
        if length > best.length { best = (length, index - start) }
      }
      consider(index - 1)
      consider(index - width)
      consider(lastSeen[slot])
      lastSeen[slot] = index
      if best.length == 0 {
        for byte in 0..<4 { put(symbol: Int(pixels[index] >> (8 * byte) & 0xFF)) }
      } else {
        copy(length: 4 * best.length, distance: 4 * best.distance)
      }
      index += max(1, best.length)
    }
  }

  /// Both are a code for the number's top bits, and then its other bits as they are.
  private mutating func copy(length: Int, distance: Int) {
    let (run, back): (Int, Int) = (length - 3, distance - 1)
    let extra: Int = max(0, Int.bitWidth - run.leadingZeroBitCount - 3)
    put(symbol: 257 + 4 * extra + run >> extra)
    put(run & (1 << extra - 1), bits: extra)
    let more: Int = max(0, Int.bitWidth - back.leadingZeroBitCount - 2)
    put(code: 2 * more + back >> more, bits: 5)
    put(back & (1 << more - 1), bits: more)
  }

  private mutating func put(symbol: Int) {
    switch symbol {
    case ..<144: put(code: 0x30 + symbol, bits: 8)
    case ..<256: put(code: 0x100 + symbol, bits: 9)
    case ..<280: put(code: symbol - 256, bits: 7)
    default: put(code: symbol - 88, bits: 8)
    }
  }

  /// A code goes highest bit first.
  private mutating func put(code: Int, bits: Int) {
    var mirrored: Int = code >> 1 & 0x5555 | (code & 0x5555) << 1
    mirrored = mirrored >> 2 & 0x3333 | (mirrored & 0x3333) << 2
    mirrored = mirrored >> 4 & 0x0F0F | (mirrored & 0x0F0F) << 4
    put(Int(UInt16(mirrored).byteSwapped) >> (16 - bits), bits: bits)
  }

  private mutating func put(_ value: Int, bits: Int) {
    pending |= UInt64(value) << pendingBits
    pendingBits += bits
    while pendingBits >= 8 {
      bytes.append(UInt8(truncatingIfNeeded: pending))
      (pending, pendingBits) = (pending >> 8, pendingBits - 8)
    }
  }

  /// Adler-32.
  private static func checksum(of pixels: [UInt32]) -> UInt32 {
    var (low, high): (UInt64, UInt64) = (1, 0)
    for start in stride(from: 0, to: pixels.count, by: 65_536) {
      for index in start..<min(pixels.count, start + 65_536) {
        // With its four bytes 16 bits apart, one product sums them and another weighs them.
        var bytes: UInt64 = UInt64(pixels[index])
        bytes = (bytes | bytes &<< 16) & 0x0000_FFFF_0000_FFFF
        bytes = (bytes | bytes &<< 8) & 0x00FF_00FF_00FF_00FF
        high &+= 4 &* low &+ (bytes &* 0x0004_0003_0002_0001) &>> 48
        low &+= (bytes &* 0x0001_0001_0001_0001) &>> 48
      }
      (low, high) = (low % 65_521, high % 65_521)
    }
    return UInt32(high << 16 | low)
  }
}
