import Foundation
import TestSupport
import Testing

@testable import Terminal

struct TerminalImageTests {
  private let area = Rect(x: 2, y: 1, width: 4, height: 2)

  private func noise(side: Int) -> [UInt32] {
    var random = SeededRandom(seed: 1)
    var pixels: [UInt32] = []
    while pixels.count < side * side {
      pixels += repeatElement(
        UInt32.random(in: 0..<40, using: &random) &* 0x0707_0707,
        count: .random(in: 1...90, using: &random))
    }
    return Array(pixels.prefix(side * side))
  }

  private func canvas(with image: Image?) -> Canvas {
    var canvas = Canvas(size: Size(width: 10, height: 4))
    canvas.fill(area, with: "#")
    if let image { canvas.cover(area, with: image) }
    return canvas
  }

  @Test(.enabled(if: shouldTest(with: "gzip")), arguments: [1, 7, 300])
  func anotherProgramUnpacksThePixels(side: Int) throws {
    let (pixels, folder) = (noise(side: side), try ScratchFolder())
    let image = Image(width: side, height: side, pixels: pixels)
    let stream = try #require(Data(base64Encoded: Data(image.base64)))
    let bytes = pixels.withUnsafeBytes(Array.init)
    var (low, high, crc): (UInt32, UInt32, UInt32) = (1, 0, .max)
    for byte in bytes {
      low = (low + UInt32(byte)) % 65_521
      high = (high + low) % 65_521
      crc = (0..<8).reduce(crc ^ UInt32(byte)) { value, _ in value >> 1 ^ (value & 1) * 0xEDB8_8320
      }
    }
    #expect(stream.suffix(4).reduce(UInt32(0)) { $0 << 8 | UInt32($1) } == high << 16 | low)
    let trailer = [~crc, UInt32(bytes.count)].withUnsafeBytes(Array.init)
    try Data([0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 3] + stream.dropFirst(2).dropLast(4) + trailer)
      .write(to: URL(filePath: folder["a.gz"]))
    #expect(try output(of: "gzip", ["-dc", folder["a.gz"]]) == bytes)
  }

  @Test func anImageIsSentOnceLeavesAHoleForWhatLiesOverItAndIsDeleted() {
    var sender = ImageSender()
    let image = Image(width: 40, height: 40, pixels: noise(side: 40))
    func send(_ canvas: Canvas) -> (text: String, lines: [String]) {
      var canvas = canvas
      return (String(decoding: sender.update(&canvas, room: 100_000), as: UTF8.self), canvas.lines)
    }
    let first = send(canvas(with: image))
    #expect(first.text.contains("a=t,") && first.text.contains("c=4,r=2") && first.lines[1].isEmpty)
    #expect(send(canvas(with: image)).text.isEmpty)
    var covered = canvas(with: image)
    covered.write("ab", at: Point(x: 4, y: 1))
    let second = send(covered)
    #expect(!second.text.contains("a=t,") && second.lines[1] == "    ab")
    #expect(
      second.text.contains("x=0,y=0,w=20,h=20,c=2,r=1")
        && second.text.contains("y=20,w=40,h=20,c=4,r=1"))
    let last = send(canvas(with: nil))
    #expect(last.text.contains("a=d,d=I") && last.lines[1] == "  ####")
  }

  @Test func anImageShowsInJustTheCellsThatWereNotDrawnAfterIt() throws {
    var random = SeededRandom(seed: 1)
    let image = Image(width: 40, height: 40, pixels: noise(side: 40))
    let area = Rect(x: 2, y: 1, width: 20, height: 8)
    for names in 0..<30 {
      var canvas = Canvas(size: Size(width: 24, height: 10))
      canvas.cover(area, with: image)
      var expected = (0..<240).map { area.contains(Point(x: $0 % 24, y: $0 / 24)) ? 1 : 0 }
      for _ in 0..<names {
        let (x, y) = (
          Int.random(in: 0...21, using: &random), Int.random(in: 0...9, using: &random)
        )
        // The space is just what lay there, and hides the image all the same.
        canvas.write("a b", at: Point(x: x, y: y))
        expected[24 * y + x..<24 * y + x + 3] = [0, 0, 0]
      }
      let parts = try #require(canvas.images.first).parts
      let shown = (0..<240).map { cell in
        parts.count { $0.contains(Point(x: cell % 24, y: cell / 24)) }
      }
      #expect(shown == expected)
      #expect(parts.count <= 1 + 3 * names)
    }
  }

  @Test func onASlowLinkTheCellsShowUntilAStillImageHasGoneInPieces() {
    var sender = ImageSender()
    for _ in 0..<3 {
      var moving = canvas(with: Image(width: 300, height: 300, pixels: noise(side: 300)))
      #expect(sender.update(&moving, room: 2_048).isEmpty && moving.lines[1] == "  ####")
    }
    let image = Image(width: 300, height: 300, pixels: noise(side: 300))
    var (frames, isShown) = (0, false)
    repeat {
      var still = canvas(with: image)
      #expect(sender.update(&still, room: 2_048).count < 2_300)
      (frames, isShown) = (frames + 1, still.lines[1].isEmpty)
      #expect(isShown != sender.hasMore)
    } while !isShown && frames < 100
    #expect(frames == 1 + (image.base64.count + 2_047) / 2_048)
  }

  @Test func theTerminalsAnswersAreNoKeys() {
    var decoder = InputDecoder()
    let events = decoder.decode(
      "\u{1B}_Gi=1;OK\u{1B}\\\u{1B}_Gi=1;ENOTSUPPORTED\u{1B}\\\u{1B}[?1016;1$y\u{1B}[?1016;0$y".utf8
    )
    #expect(
      events == [.reply(.drawsImages), .reply(.other), .reply(.mouseInPixels), .reply(.other)])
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
