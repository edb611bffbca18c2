/// Every escape sequence that is sent to the terminal.
enum Escape {
  static let beginFrame: String = "\u{1B}[?2026h"
  static let endFrame: String = "\u{1B}[?2026l"
  static let hideCursor: String = "\u{1B}[?25l"
  static let showCursor: String = "\u{1B}[?25h"
  static let resetStyle: String = "\u{1B}[0m"
  static let clearScreen: String = "\u{1B}[2J"

  /// Answered by `TerminalReply.background`.
  static let askBackground: String = "\u{1B}]11;?\u{1B}\\"

  /// Answered by `TerminalReply.ready` once everything before it has been shown.
  static let askStatus: String = "\u{1B}[5n"

  /// Answered by `TerminalReply.cellSize`, or not at all.
  static let askCellSize: String = "\u{1B}[16t"

  /// Answered by `TerminalReply.mouseUnit`, if the terminal has a choice and tells of it.
  static let askMouseUnit: String = "\u{1B}[?1016$p"
  static let mouseInPixels: String = "\u{1B}[?1016h"
  /// Some terminals go back to their oldest reports when pixels end, so decimal is set again.
  static let mouseInCells: String = "\u{1B}[?1016l\u{1B}[?1006h"

  static func move(to point: Point) -> String { "\u{1B}[\(point.y + 1);\(point.x + 1)H" }

  /// The kitty graphics protocol. `q=2` asks for no answer.
  enum Images {
    static let probeID: Int = 1
    /// Answered by `TerminalReply.drawsImages`, or not at all.
    static let probe: String = "\u{1B}_Gi=\(probeID),s=1,v=1,a=q,t=d,f=24;AAAA\u{1B}\\"
    static let deleteAll: String = "\u{1B}_Ga=d,d=A,q=2\u{1B}\\"

    static func delete(_ id: Int) -> String { "\u{1B}_Ga=d,d=I,i=\(id),q=2\u{1B}\\" }

    /// One piece of an image's data. Only the first has the `header`.
    static func piece(_ base64: ArraySlice<UInt8>, header: String, isLast: Bool) -> [UInt8] {
      Array("\u{1B}_G\(header)q=2,m=\(isLast ? 0 : 1);".utf8) + base64 + "\u{1B}\\".utf8
    }

    /// Has it shown at the cursor, stretched over its cells and without its rim.
    static func header(of placed: Image.PlacedTile, id: Int) -> String {
      let inner = placed.tile.content.inner
      let outer = placed.tile.content.outer
      return "a=T,i=\(id),f=32,o=z,s=\(outer.width),v=\(outer.height),"
        + "x=\(inner.x - outer.x),y=\(inner.y - outer.y),w=\(inner.width),h=\(inner.height),"
        + "c=\(placed.area.width),r=\(placed.area.height),C=1,"
    }
  }

  /// Starts the sequences with numbers in them, which end with a `Command`.
  static let introducer: String = "\u{1B}["

  enum Command: Unicode.Scalar {
    case moveTo = "H"
    case moveRight = "C"
    case setStyle = "m"
  }

  /// The numbers that `Command.setStyle` takes.
  enum StyleCode {
    static let reset: Int = 0
    static let attributes: [(Style.Attributes, Int)] = [
      (.bold, 1), (.dim, 2), (.underline, 4), (.reverse, 7),
    ]

    // A colour's code is a layer plus a kind.
    static let foreground: Int = 30
    static let background: Int = 40
    static let extended: Int = 8
    static let standard: Int = 9
    static let bright: Int = 60

    // What follows `extended`.
    static let rgb: Int = 2
    static let indexed: Int = 5
  }

  static func enterFullScreen(usesMouse: Bool) -> String {
    modes(usesMouse: usesMouse).map(\.enter).joined()
  }

  /// Undoes the modes in reverse order. It first ends any frame that a crash cut short.
  static func leaveFullScreen(usesMouse: Bool) -> String {
    endFrame + resetStyle + modes(usesMouse: usesMouse).reversed().map(\.leave).joined()
  }

  private typealias Mode = (enter: String, leave: String)

  private static func modes(usesMouse: Bool) -> [Mode] {
    // GNU screen and the Linux console may have only one screen, where the frame would stay.
    let alternateScreen: Mode = ("\u{1B}[?1049h", "\u{1B}[1;1H\u{1B}[J\u{1B}[?1049l")
    let noWrapping: Mode = ("\u{1B}[?7l", "\u{1B}[?7h")
    let bracketedPaste: Mode = ("\u{1B}[?2004h", "\u{1B}[?2004l")
    let mouseDrags: Mode = ("\u{1B}[?1002h", "\u{1B}[?1002l")
    let mouseMoves: Mode = ("\u{1B}[?1003h", "\u{1B}[?1003l")
    let mouseInDecimal: Mode = ("\u{1B}[?1006h", "\u{1B}[?1006l")
    return [alternateScreen, (hideCursor, showCursor), noWrapping, bracketedPaste]
      + (usesMouse ? [mouseDrags, mouseMoves, mouseInDecimal] : [])
  }
}
