/// Text that was typed with the keyboard set to Russian, or with letters that only look Latin.
package enum KeyboardLayouts {
  private static let sameKey: [Character: Character] = Dictionary(
    uniqueKeysWithValues: zip(
      "йцукенгшщзхъфывапролджэячсмитьбю", "qwertyuiop[]asdfghjkl;'zxcvbnm,."))

  /// In lower case, so some match only as capitals. The last few are Greek.
  private static let lookAlikes: [Character: Character] = Dictionary(
    uniqueKeysWithValues: zip("авекмнорстухіѕκμβ", "abekmhopctyxiskmb"))

  private static let russianUnits: [String: String] = [
    "тыс": "k", "тысяч": "k", "тысяча": "k", "тысячи": "k", "млн": "million", "миллион": "million",
    "миллиона": "million", "миллионов": "million", "млрд": "bn", "миллиард": "bn",
    "миллиарда": "bn", "миллиардов": "bn", "мс": "ms", "с": "s", "сек": "s", "мин": "min", "ч": "h",
    "час": "h", "кб": "kb", "мб": "mb", "г": "g", "гб": "gb", "тб": "tb",
  ]

  /// What cleaned text was probably meant to be: the same keys if all its letters are Russian, and
  /// otherwise the same shapes.
  package static func latin(_ text: String) -> String {
    guard !text.utf8.allSatisfy({ $0 < 0x80 }) else { return text }
    let isMixed = text.contains { $0.isASCII && $0.isLetter }
    return isMixed ? shapes(of: text) : String(text.map { sameKey[$0] ?? $0 })
  }

  package static func shapes(of text: String) -> String {
    String(text.map { lookAlikes[$0] ?? $0 })
  }

  /// A cleaned unit, as it is written in English.
  static func unit(_ text: String) -> String {
    guard !text.utf8.allSatisfy({ $0 < 0x80 }) else { return text }
    return russianUnits[text.last == "." ? String(text.dropLast()) : text] ?? shapes(of: text)
  }
}
