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

/// The encodings in which Excel and Notepad save text that is not Unicode. Each goes with some languages.
package enum CodePage {
  package static let western: String = "Windows-1252"
  package static let ofUser: String = of(Machine.environment)

  private static let languages: KeyValuePairs<String, String> = [
    "sr_RS@latin": "Windows-1250", "zh_TW zh_HK zh_MO": "CP950", "zh": "CP936", "ja": "CP932",
    "ko": "CP949", "th": "CP874", "bs cs hr hu pl ro sk sl sq tk": "Windows-1250",
    "ba be bg kk ky mk mn ru sah sr tg tt uk": "Windows-1251", "el": "Windows-1253",
    "az tr uz": "Windows-1254", "he yi": "Windows-1255", "ar fa ug ur": "Windows-1256",
    "et lt lv": "Windows-1257", "vi": "Windows-1258",
  ]

  /// That of the locale's language, such as `ru` in `ru_RU.UTF-8`.
  package static func of(_ environment: [String: String]) -> String {
    // Terminals on macOS set LC_CTYPE to an encoding alone.
    let locale =
      ["LC_ALL", "LC_CTYPE", "LANG"].compactMap { environment[$0] }
      .first { !$0.isEmpty && $0 != "UTF-8" } ?? ""
    let place = locale.prefix { $0 != "." && $0 != "@" }
    let names = [place + locale.drop { $0 != "@" }, place, place.prefix { $0 != "_" }]
    return languages.first { $0.key.split(separator: " ").contains(where: names.contains) }?.value
      ?? western
  }
}
