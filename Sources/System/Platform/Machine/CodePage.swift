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
