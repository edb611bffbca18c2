import Foundation
import Testing

@testable import Terminal

@MainActor
struct PlainModeTests {
  private let pipe: Pipe = Pipe()
  private var readEnd: Descriptor { Descriptor(number: pipe.fileHandleForReading.fileDescriptor) }
  private var writeEnd: Descriptor { Descriptor(number: pipe.fileHandleForWriting.fileDescriptor) }

  private func next(from input: StandardInput, idle: @escaping @MainActor () -> Void) async -> Line
  {
    await withCheckedContinuation { continuation in
      input.next(idle: idle) { continuation.resume(returning: $0) }
    }
  }

  @Test func readyLinesAndTheEndComeWithoutIdling() async throws {
    let file: URL = URL.temporaryDirectory.appending(path: UUID().uuidString)
    defer { try? FileManager.default.removeItem(at: file) }
    let longest: [UInt8] = Array(repeating: 0x61, count: Line.lengthLimit)
    try Data([0x0A] + longest + [0x0A] + longest + [0x61, 0x0A, 0x62]).write(to: file)
    let handle: FileHandle = try FileHandle(forReadingFrom: file)
    defer { try? handle.close() }

    let input: StandardInput = StandardInput(descriptor: Descriptor(number: handle.fileDescriptor))
    for expected in [
      Line.text(""), .text(String(decoding: longest, as: UTF8.self)), .tooLong, .text("b"), .end,
      .end,
    ] {
      #expect(await next(from: input) { Issue.record("A line was ready.") } == expected)
    }
  }

  @Test func idlesWhileALineIsIncomplete() async {
    writeEnd.writeAll([0x61])
    let line: Line = await next(from: StandardInput(descriptor: readEnd)) {
      writeEnd.writeAll([0x62, 0x0A])
    }
    #expect(line == .text("ab"))
  }

  @Test func writesInOrderWithControlsSpeltOut() {
    let output: StandardOutput = StandardOutput(ascii: true, output: writeEnd, errors: writeEnd)
    output.print("2×2\u{1B}[2J")
    output.printError("a\n\u{202E}")
    output.prompt("> ")
    #expect(String(decoding: readEnd.readSome(), as: UTF8.self) == "2x2^[[2J\na^J\\u{202E}\n> ")
  }

  @Test func exitsOnAClosedPipe() throws {
    // Shut down and not just closed, since another test's child may hold a copy of the far end.
    var ends: [Int32] = [-1, -1]
    #if canImport(Glibc)
      try #require(socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue), 0, &ends) == 0)
    #else
      try #require(socketpair(AF_UNIX, SOCK_STREAM, 0, &ends) == 0)
    #endif
    defer { for end in ends { close(end) } }
    shutdown(ends[0], Int32(SHUT_WR))
    var statuses: [Int32] = []
    let output = StandardOutput(output: Descriptor(number: ends[0])) { statuses.append($0) }
    output.print("lost")
    #expect(statuses == [141])
  }
}
