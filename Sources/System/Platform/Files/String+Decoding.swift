#if canImport(Glibc)
  import CPlatform
  import Glibc
#else
  import Darwin
#endif

extension String {
  /// Decodes with the C library's `iconv`. A unit of `unitSize` bytes that means nothing becomes `substitute`.
  package init?(_ bytes: [UInt8], encoding: String, unitSize: Int, substitute: String) {
    let converter: iconv_t? = iconv_open("UTF-8", encoding)
    guard Int(bitPattern: converter) != -1 else { return nil }
    defer { iconv_close(converter) }
    var source: [CChar] = bytes.map(CChar.init(truncatingIfNeeded:))
    // No encoding here takes more than three times the room in UTF-8.
    self = String(unsafeUninitializedCapacity: 3 * bytes.count) { target in
      source.withUnsafeMutableBufferPointer { source in
        var (from, left): (UnsafeMutablePointer<CChar>?, Int) = (source.baseAddress, source.count)
        var to: UnsafeMutablePointer<CChar>? = UnsafeMutableRawPointer(target.baseAddress)?
          .assumingMemoryBound(to: CChar.self)
        var room: Int = target.count
        while left > 0, iconv(converter, &from, &left, &to, &room) == -1, left >= unitSize {
          for byte in substitute.utf8 {
            target[target.count - room] = byte
            room -= 1
          }
          (from, left, to) = (
            from?.advanced(by: unitSize), left - unitSize, to?.advanced(by: substitute.utf8.count)
          )
        }
        return target.count - room
      }
    }
  }
}
