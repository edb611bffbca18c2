/// Just enough of a terminal to know what text is where.
struct Screen {
  private var cells: [[Unicode.Scalar]]
  private var cursor = (row: 0, column: 0)
  private var sequence: [UInt8]?
  private var character: [UInt8] = []
  /// The commands of the kitty graphics protocol so far.
  private(set) var imageCommands = 0

  init(width: Int, height: Int) {
    cells = Array(repeating: Array(repeating: " ", count: width), count: height)
  }

  /// Negative rows count from the bottom.
  subscript(row: Int) -> String {
    String(String.UnicodeScalarView(cells[row < 0 ? cells.count + row : row]))
  }

  var text: String { cells.indices.map { self[$0] }.joined(separator: "\n") }

  /// Returns how many times the program asked whether the terminal has caught up.
  mutating func receive(_ bytes: some Sequence<UInt8>) -> Int {
    var questions = 0
    for byte in bytes {
      if byte == 0x1B {
        sequence = []
      } else if sequence == nil {
        put(byte)
      } else if sequence?.first == UInt8(ascii: "]") {
        if byte == 7 { sequence = nil }
      } else if sequence?.first == UInt8(ascii: "_") {
        continue
      } else if sequence == [], byte == UInt8(ascii: "_") {
        (sequence, imageCommands) = ([byte], imageCommands + 1)
      } else if sequence == [], byte != UInt8(ascii: "["), byte != UInt8(ascii: "]") {
        sequence = nil
      } else if sequence == [] || byte < 0x40 {
        sequence?.append(byte)
      } else if let parameters = sequence.take() {
        if byte == UInt8(ascii: "n") { questions += 1 }
        if byte != UInt8(ascii: "m") { perform(Unicode.Scalar(byte), parameters.dropFirst()) }
      }
    }
    return questions
  }

  private mutating func put(_ byte: UInt8) {
    character.append(byte)
    guard character.count >= (~character[0]).leadingZeroBitCount else { return }
    let scalar = String(decoding: character, as: UTF8.self).unicodeScalars.first ?? " "
    character = []
    guard cells.indices.contains(cursor.row), cells[0].indices.contains(cursor.column) else {
      return
    }
    cells[cursor.row][cursor.column] = scalar
    cursor.column += 1
  }

  private mutating func perform(_ command: Unicode.Scalar, _ parameters: ArraySlice<UInt8>) {
    let numbers = String(decoding: parameters, as: UTF8.self).split(separator: ";").map {
      Int($0) ?? 1
    }
    switch command {
    case "H": cursor = ((numbers.first ?? 1) - 1, (numbers.dropFirst().first ?? 1) - 1)
    case "C": cursor.column += numbers.first ?? 1
    case "J": self = Screen(width: cells[0].count, height: cells.count)
    case "K":
      for column in cells[0].indices.dropFirst(cursor.column) { cells[cursor.row][column] = " " }
    default: break
    }
  }
}
