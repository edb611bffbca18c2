extension Unicode.Scalar {
  /// Marks that documents leave in text and that take no room: the BOM, zero-width spaces,
  /// direction marks and the soft hyphen.
  var isInvisible: Bool {
    !isASCII && [0xFEFF, 0x200B, 0x200E, 0x200F, 0x2060, 0xAD].contains(value)
  }

  var isBlank: Bool {
    isASCII ? value == 0x20 || (9...13).contains(value) : properties.isWhitespace || isInvisible
  }

  /// Whether it would break a line or move the cursor.
  fileprivate var isControl: Bool {
    value < 0x20 || (0x7F...0x9F).contains(value) || value == 0x2028 || value == 0x2029
  }

  var isDigit: Bool { ("0"..."9").contains(self) }

  var isLetter: Bool { ("a"..."z").contains(self) || ("A"..."Z").contains(self) }
}

extension String {
  /// Far quicker than by way of a view, for the plain words of a long scenario.
  init(scalars: ArraySlice<Unicode.Scalar>) {
    guard scalars.allSatisfy(\.isASCII) else {
      self.init(UnicodeScalarView(scalars))
      return
    }
    self.init(unsafeUninitializedCapacity: scalars.count) { bytes in
      for (index, scalar) in scalars.enumerated() { bytes[index] = UInt8(ascii: scalar) }
      return scalars.count
    }
  }
}

extension StringProtocol {
  /// With room made once: the view does not know its length.
  var scalars: ArraySlice<Unicode.Scalar> {
    var all: [Unicode.Scalar] = []
    all.reserveCapacity(utf8.count)
    for scalar in unicodeScalars { all.append(scalar) }
    return all[...]
  }

  /// In lower case, with single plain spaces between words and none around them.
  package var cleaned: String {
    guard !isCleanASCII else { return String(self) }
    var text = String.UnicodeScalarView()
    var owesSpace = false
    for scalar in lowercased().unicodeScalars where !scalar.isInvisible {
      if scalar.isBlank {
        owesSpace = !text.isEmpty
        continue
      }
      if owesSpace { text.append(" ") }
      owesSpace = false
      text.append(scalar)
    }
    return String(text)
  }

  /// Nearly all of a saved run is, and checking costs far less than cleaning.
  private var isCleanASCII: Bool {
    let space = UInt8(ascii: " ")
    var previous = space
    for byte in utf8 {
      let isCapital = byte >= UInt8(ascii: "A") && byte <= UInt8(ascii: "Z")
      if isCapital || byte < space || byte > 0x7E || byte == space && previous == space {
        return false
      }
      previous = byte
    }
    return previous != space
  }

  /// With something else in place of each line break and control character.
  package func replacingControls(with substitute: (Unicode.Scalar) -> Unicode.Scalar) -> String {
    String(String.UnicodeScalarView(unicodeScalars.map { $0.isControl ? substitute($0) : $0 }))
  }

  /// Cleaned, and read as `NAME VALUE` or `NAME=VALUE`.
  package var nameAndValue: (name: String, value: String) {
    let whole = cleaned
    let name = whole.prefix { $0 != " " && $0 != "=" }
    return (String(name), String(whole[name.endIndex...].drop { $0 == " " || $0 == "=" }))
  }

  /// What stands before the first such mark, and what follows it if there is one.
  package func cut(at mark: Character) -> (before: String, after: String?) {
    guard let index = firstIndex(of: mark) else { return (String(self), nil) }
    return (String(self[..<index]), String(self[index...].dropFirst()))
  }

  /// What stands before and after its first `=`, as typed. `nil` if it has none, or no name.
  package var sides: (name: String, value: String)? {
    guard case (let name, let value?) = cut(at: "="), !name.cleaned.isEmpty else { return nil }
    return (name, value)
  }

  /// Cleaned, and split before each `name=`. A value may hold spaces, and so may its `=`.
  var assignments: [String] {
    var parts: [String] = []
    let words = cleaned.split(separator: " ")
    for (index, word) in words.enumerated() {
      let isName = word.dropFirst().contains("=") || words.dropFirst(index + 1).first?.first == "="
      if isName || parts.isEmpty {
        parts.append(String(word))
      } else {
        parts[parts.count - 1] += " " + word
      }
    }
    return parts
  }

  /// In quotes, and cut short if it is long, to be repeated in a message.
  package var quoted: String {
    let start = unicodeScalars.prefix(41)
    return "'" + String(String.UnicodeScalarView(start.prefix(40)))
      + (start.count > 40 ? "...'" : "'")
  }
}

extension [String] {
  /// `a, b or c`.
  package func listed(joinedBy conjunction: String) -> String {
    guard let last, count > 1 else { return first ?? "" }
    return dropLast().joined(separator: ", ") + " \(conjunction) " + last
  }
}
