import Testing

@testable import Terminal

struct PixelMetricsTests {
  private let cell = Size(width: 8, height: 17)
  private var metrics = PixelMetrics()

  private func locate(_ x: Int, _ y: Int) throws -> MouseEvent {
    var decoder = InputDecoder()
    let reports = decoder.decode("\u{1B}[<32;\(x);\(y)M".utf8).compactMap {
      if case .mouse(let report) = $0 { report } else { nil }
    }
    return metrics.locate(try #require(reports.first), in: Size(width: 80, height: 24))
  }

  private mutating func agreeOnPixels() {
    _ = metrics.take(.cellSize(cell))
    #expect(metrics.take(.mouseUnit(isPixels: false)) == "\u{1B}[?1016h\u{1B}[?1016$p")
    #expect(metrics.take(.mouseUnit(isPixels: true)) == nil)
  }

  @Test mutating func aTerminalThatDoesNotAnswerIsNeverSwitched() throws {
    let questions = metrics.begin(usesMouse: true)
    #expect(questions.contains("[16t") && !questions.contains("1016h"))
    #expect(metrics.take(.cellSize(cell)) == nil)
    #expect(try locate(16, 17).point == Point(x: 15, y: 16))
  }

  @Test mutating func withNoSizeOfACellTheMouseStaysInCells() {
    #expect(metrics.take(.mouseUnit(isPixels: false)) == nil)
  }

  @Test mutating func aSwitchThatIsDeniedIsUndoneAndNotTriedAgain() throws {
    _ = metrics.take(.cellSize(cell))
    let answers = (0..<3).map { _ in metrics.take(.mouseUnit(isPixels: false)) }
    #expect(answers.dropFirst() == ["\u{1B}[?1016l\u{1B}[?1006h", nil])
    #expect(try locate(16, 17).within == nil)
  }

  @Test(arguments: [
    (0, 0, 0, 0), (7, 16, 0, 0), (8, 17, 1, 1), (639, 407, 79, 23), (-30, 40, 0, 2),
    (16, -1, 2, 0), (900, 900, 79, 23),
  ])
  mutating func pixelsCountFromZeroAndStayInTheWindow(x: Int, y: Int, column: Int, row: Int) throws
  {
    agreeOnPixels()
    #expect(try locate(x, y).point == Point(x: column, y: row))
  }

  @Test mutating func afterASuspensionReportsAreCellsUntilTheNextSwitch() throws {
    agreeOnPixels()
    #expect(try locate(9, 8).within == SIMD2(1.5 / 8, 0.5))
    _ = metrics.begin(usesMouse: true)
    #expect(try locate(9, 8).point == Point(x: 8, y: 7))
    agreeOnPixels()
    #expect(try locate(9, 8).point == Point(x: 1, y: 0))
  }
}
