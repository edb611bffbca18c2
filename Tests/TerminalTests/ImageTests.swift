import CZlib
import Foundation
import ScreenDoubles
import TestSupport
import Testing

@testable import Terminal

/// A terminal with every fault for which `ImageSender` allows. Its cells are 4 pixels square.
private struct StrictTerminal {
  private(set) var images: [Int: (corner: Point, keys: [String: Int], pixels: [UInt32])] = [:]
  private(set) var idsEverUsed: Set<Int> = []
  private(set) var pending: (keys: [String: Int], data: Data)?
  private var cursor = Point(x: 0, y: 0)

  mutating func take(_ bytes: [UInt8]) throws {
    for sequence in String(decoding: bytes, as: UTF8.self).split(separator: "\u{1B}") {
      if let move = sequence.wholeMatch(of: /\[(\d+);(\d+)H/) {
        cursor = Point(x: try #require(Int(move.2)) - 1, y: try #require(Int(move.1)) - 1)
      } else if sequence != "\\" {
        try obey(sequence.dropFirst(2).split(separator: ";"))
      }
    }
  }

  private mutating func obey(_ parts: [Substring]) throws {
    var keys: [String: Int] = [:]
    for pair in parts[0].split(separator: ",") {
      keys[String(pair.prefix(1))] = Int(pair.dropFirst(2))
    }
    if parts[0].hasPrefix("a=d,d=I,") {
      try #require(pending == nil)
      try #require(images.removeValue(forKey: keys["i"] ?? 0) != nil)
      return
    }
    try #require(parts[0].hasPrefix(pending == nil ? "a=T," : "q=2,") && keys["p"] == nil)
    try #require(parts[1].count <= 4_096)
    let piece = try #require(Data(base64Encoded: String(parts[1])))
    pending = (pending?.keys ?? keys, (pending?.data ?? Data()) + piece)
    guard keys["m"] == 0, let (header, data) = pending.take() else { return }

    var pixels = [UInt32](repeating: 0, count: header["s", default: 0] * header["v", default: 0])
    var length = uLong(4 * pixels.count)
    let result = pixels.withUnsafeMutableBytes {
      uncompress(
        $0.bindMemory(to: UInt8.self).baseAddress, &length, Array(data), uLong(data.count))
    }
    try #require(result == Z_OK && length == 4 * pixels.count)
    let id = try #require(header["i"])
    try #require(images.updateValue((cursor, header, pixels), forKey: id) == nil)
    idsEverUsed.insert(id)
  }

  /// The opaque pixels in the window.
  func picture() throws -> [Point: UInt32] {
    var picture: [Point: UInt32] = [:]
    for (corner, keys, pixels) in images.values {
      func key(_ name: String) -> Int { keys[name, default: 0] }
      try #require(key("w") == 4 * key("c") && key("h") == 4 * key("r"))
      let (left, top, pitch) = (key("x"), key("y"), key("s"))
      var overlaps = 0
      for y in 0..<key("h") {
        for x in 0..<key("w") {
          let pixel = pixels[(top + y) * pitch + left + x]
          let point = Point(x: 4 * corner.x + x, y: 4 * corner.y + y)
          if pixel >> 24 != 0, picture.updateValue(pixel, forKey: point) != nil { overlaps += 1 }
        }
      }
      try #require(overlaps == 0)
    }
    return picture
  }
}

struct TerminalImageTests {
  private let area = Rect(x: 2, y: 1, width: 20, height: 6)
  private var random = SeededRandom(seed: 1)
  private var sender = ImageSender()
  private var terminal = StrictTerminal()

  private mutating func noise() -> [UInt32] {
    (0..<80 * 24).map { _ in UInt32.random(in: 0...0xFF_FFFF, using: &random) | 0xFF00_0000 }
  }

  private func image(_ pixels: [UInt32], after earlier: Image? = nil) -> Image {
    Image(pixels: pixels, size: Size(width: 80, height: 24), over: area.size, after: earlier)
  }

  private func canvas(with image: Image?) -> Canvas {
    var canvas = Canvas(size: Size(width: 24, height: 8))
    canvas.fill(area, with: "#")
    if let image { canvas.cover(from: area.origin, with: image) }
    return canvas
  }

  private func picture(of pixels: [UInt32]) -> [Point: UInt32] {
    Dictionary(
      uniqueKeysWithValues: pixels.indices.map {
        (Point(x: 8 + $0 % 80, y: 4 + $0 / 80), pixels[$0])
      })
  }

  @discardableResult
  private mutating func show(_ canvas: Canvas, room: Int = 1_000_000) throws -> (
    bytes: Int, text: String
  ) {
    var canvas = canvas
    let bytes = sender.update(to: canvas.takeImages(), room: room)
    sender.blankCovered(on: &canvas)
    try terminal.take(bytes)
    return (bytes.count, canvas.lines.joined())
  }

  @Test mutating func onlyWhatChangesIsSentAndNothingIsLeftBehind() throws {
    var pixels = noise()
    let first = image(pixels)
    let whole = try show(canvas(with: first))
    #expect(try terminal.picture() == picture(of: pixels) && whole.text.isEmpty)
    #expect(try show(canvas(with: first)).bytes == 0)
    pixels[0] = .max
    #expect(try show(canvas(with: image(pixels, after: first))).bytes < whole.bytes / 3)
    #expect(try terminal.picture() == picture(of: pixels))
    #expect(try show(canvas(with: nil)).text.count { $0 == "#" } == 120)
    #expect(terminal.images.isEmpty && !sender.hasMore)
  }

  @Test mutating func anImageShowsInJustTheCellsThatWereNotDrawnAfterIt() throws {
    let pixels = noise()
    let map = image(pixels)
    for names in 0..<12 {
      var canvas = canvas(with: map)
      var expected = picture(of: pixels)
      for _ in 0..<names {
        let x = Int.random(in: 0...21, using: &random)
        let y = Int.random(in: 0...7, using: &random)
        // A space hides the image too.
        canvas.write("a b", at: Point(x: x, y: y))
        for index in 0..<48 { expected[Point(x: 4 * x + index % 12, y: 4 * y + index / 12)] = nil }
      }
      let letters = canvas.lines.joined().filter(\.isLetter)
      #expect(try show(canvas).text.filter { $0 != " " } == letters)
      #expect(try terminal.picture() == expected)
    }
  }

  @Test mutating func aMarkIsPartOfTheImageAndLeavesNoTrace() throws {
    let pixels = noise()
    var marked = canvas(with: image(pixels))
    let plain = marked
    // It lies on four tiles.
    let square = Rect(x: 36, y: 16, width: 8, height: 8)
    marked.outline(pixels: square, cell: Size(width: 4, height: 4), with: .max)
    var expected = picture(of: pixels)
    let middle = Rect(x: 38, y: 18, width: 4, height: 4)
    for point in expected.keys where square.contains(point) && !middle.contains(point) {
      expected[point] = .max
    }
    try show(marked)
    #expect(try terminal.picture() == expected)
    try show(plain)
    #expect(try terminal.picture() == picture(of: pixels))
  }

  @Test mutating func aLongFilmUsesTwoIdsForEachTile() throws {
    for _ in 0..<10 { try show(canvas(with: image(noise()))) }
    #expect(terminal.images.count == 6 && terminal.idsEverUsed.count == 12)
  }

  @Test mutating func onASlowLinkTheCellsShowUntilAStillImageHasGoneInPieces() throws {
    try show(canvas(with: image(noise())))
    for _ in 0..<3 {
      let moving = try show(canvas(with: image(noise())), room: 2_048)
      #expect(moving.text.count { $0 == "#" } == 120 && terminal.images.isEmpty)
    }
    let pixels = noise()
    let still = canvas(with: image(pixels))
    for _ in 0..<20 where sender.hasMore { #expect(try show(still, room: 2_048).bytes < 2_300) }
    #expect(try terminal.picture() == picture(of: pixels) && !sender.hasMore)
  }

  @Test(arguments: [false, true])
  mutating func anImageThatIsNoLongerWantedIsStillEnded(isLeaving: Bool) throws {
    let still = canvas(with: image(noise()))
    for _ in 0..<2 { try show(still, room: 1_024) }
    try #require(terminal.pending != nil)
    if isLeaving { try terminal.take(sender.removeAll()) }
    for _ in 0..<20 where sender.hasMore { try show(canvas(with: nil), room: 1_024) }
    #expect(terminal.pending == nil && terminal.images.isEmpty && terminal.idsEverUsed.count == 1)
  }

  @Test(arguments: [
    (["TERM": "xterm-kitty"], true), (["TERM": "xterm-256color"], true),
    (["TERM": "tmux-256color"], false),
    (["TERM": "xterm", "STY": "1"], false), (["TERM": "linux"], false),
    (["TERM": "xterm-kitty", "NO_COLOR": "1"], false),
  ])
  func onlyATerminalThatWillNotMistakeTheQuestionIsAsked(
    environment: [String: String], isAsked: Bool
  ) {
    let variables = environment.merging(["LANG": "C.UTF-8"]) { $1 }
    #expect(TerminalProfile(environment: variables).pixelUse == (isAsked ? .ifOffered : .never))
    #expect(TerminalProfile(environment: variables, pixels: false).pixelUse == .never)
    #expect(TerminalProfile(environment: variables, pixels: true).pixelUse == .always)
  }
}
