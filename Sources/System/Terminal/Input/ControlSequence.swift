/// A whole `ESC [` or `ESC O` sequence, taken apart.
struct ControlSequence {
  let bytes: [UInt8]

  /// The character before the numbers that marks a private sequence, such as `<` for the mouse.
  let marker: Unicode.Scalar?

  /// Empty unless every parameter is a number of at most 32 bits.
  let numbers: [Int]

  let command: Unicode.Scalar

  /// - Precondition: `bytes` holds at least ESC, an introducer and a command.
  init(bytes: [UInt8]) {
    var body: ArraySlice<UInt8> = bytes.dropFirst(2)
    self.bytes = bytes
    command = Unicode.Scalar(body.removeLast())
    marker = body.first?.isOne(of: "<=>?[") == true ? Unicode.Scalar(body.removeFirst()) : nil
    if body.last == UInt8(ascii: "$") { body.removeLast() }

    let fields: [ArraySlice<UInt8>] = body.split(separator: UInt8(ascii: ";"))
    let parsed: [Int] = fields.compactMap {
      Int32(String(decoding: $0, as: UTF8.self)).map(Int.init)
    }
    numbers = parsed.count == fields.count ? parsed : []
  }

  var startsPaste: Bool { marker == nil && command == "~" && numbers == [200] }

  /// `nil` for a mouse report that makes no sense.
  var event: InputEvent? {
    switch (marker, command) {
    case ("<", _):
      guard numbers.count == 3, command == "M" || command == "m" else { return nil }
      return MouseEvent(
        code: numbers[0], column: numbers[1], row: numbers[2], isRelease: command == "m"
      ).map(InputEvent.mouse)
    case (nil, "n") where numbers == [0]:
      return .reply(.ready)
    case ("?", "y") where numbers == [1016, 1] || numbers == [1016, 2]:
      return .reply(.mouseUnit(isPixels: numbers[1] == 1))
    case (nil, "t") where numbers.count == 3 && numbers[0] == 6:
      guard numbers.allSatisfy((1...1_000).contains) else { return .reply(.other) }
      return .reply(.cellSize(Size(width: numbers[2], height: numbers[1])))
    case ("?", _), (">", _), ("=", _), (nil, "n"), (nil, "t"):
      return .reply(.other)
    default:
      return .key(Key(self))
    }
  }
}
