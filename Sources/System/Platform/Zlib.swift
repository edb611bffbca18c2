import CZlib

/// Compression and checksums, by the system's zlib.
package enum Zlib {
  package enum Effort: Int32 {
    case least = 1
    case usual = 6
  }

  /// One whole stream, as RFC 1950 has it.
  package static func compress(_ bytes: UnsafeRawBufferPointer, effort: Effort) -> [UInt8] {
    var length = compressBound(uLong(bytes.count))
    return [UInt8](unsafeUninitializedCapacity: Int(length)) { stream, count in
      let source = bytes.baseAddress?.assumingMemoryBound(to: UInt8.self)
      let result = compress2(
        stream.baseAddress, &length, source, uLong(bytes.count), effort.rawValue)
      precondition(result == Z_OK, "With room for the worst case, zlib fails only out of memory.")
      count = Int(length)
    }
  }

  /// CRC-32.
  package static func checksum(of bytes: [UInt8]) -> UInt32 {
    UInt32(crc32(0, bytes, uInt(bytes.count)))
  }
}
