import CPlatform
import Libc

extension String {
  /// Decodes with the C library's `iconv`. A unit of `unitSize` bytes that means nothing becomes `substitute`.
  /// `nil` if the system lacks the encoding.
  package init?(_ bytes: [UInt8], encoding: String, unitSize: Int, substitute: String) {
    let converter: iconv_t? = iconv_open("UTF-8", encoding)
    guard Int(bitPattern: converter) != -1 else { return nil }
    defer { iconv_close(converter) }
    var source = bytes.map(CChar.init(truncatingIfNeeded:))
    var piece = [CChar](repeating: 0, count: 1 << 14)
    var text: [UInt8] = []
    source.withUnsafeMutableBufferPointer { source in
      var from = source.baseAddress
      var left = source.count
      var isDone = false
      while !isDone {
        // With no input it gives up a last letter that it held back for an accent.
        isDone = left < unitSize
        piece.withUnsafeMutableBufferPointer { piece in
          var to = piece.baseAddress
          var room = piece.count
          let result =
            isDone
            ? iconv(converter, nil, nil, &to, &room) : iconv(converter, &from, &left, &to, &room)
          let isStuck = result == -1 && errno != E2BIG && left >= unitSize
          text += UnsafeRawBufferPointer(piece).dropLast(room)
          guard isStuck else { return }
          text += substitute.utf8
          from = from?.advanced(by: unitSize)
          left -= unitSize
        }
      }
    }
    self.init(decoding: text, as: UTF8.self)
  }
}
