import CTerminal

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// The kernel's side of a terminal: its line settings, its size and who has its foreground.
struct TerminalDevice {
  /// A window that claims to be larger is drawn at this size, which bounds a canvas's memory.
  private static let largestSize: Size = Size(width: 2_000, height: 1_000)

  let input: Descriptor
  let output: Descriptor
  private var originalSettings: termios?

  init(input: Descriptor, output: Descriptor) {
    self.input = input
    self.output = output
  }

  var size: Size {
    var columns: Int32 = 0
    var rows: Int32 = 0
    terminal_window_size(output.number, &columns, &rows)
    guard columns > 0, rows > 0 else { return Size(width: 80, height: 24) }
    return Size(
      width: min(Int(columns), Self.largestSize.width),
      height: min(Int(rows), Self.largestSize.height))
  }

  /// Too large if the window has padding, and `nil` if the terminal does not tell it.
  var cellPixels: Size? {
    var width: Int32 = 0
    var height: Int32 = 0
    terminal_cell_size(output.number, &width, &height)
    return width > 0 && height > 0 ? Size(width: Int(width), height: Int(height)) : nil
  }

  /// A terminal that is not the controlling one has no background to be in.
  var isInForeground: Bool {
    let group: pid_t = tcgetpgrp(input.number)
    return group <= 0 || group == getpgrp()
  }

  /// - Parameter reset: What to write if the process dies before `restore()`.
  mutating func makeRaw(resettingWith reset: String) {
    var settings: termios = originalSettings ?? termios()
    guard originalSettings != nil || tcgetattr(input.number, &settings) == 0 else { return }
    originalSettings = settings
    terminal_arm_rescue(input.number, output.number, &settings, reset)
    terminal_make_raw(&settings)
    tcsetattr(input.number, TCSANOW, &settings)
  }

  mutating func restore() {
    guard var settings = originalSettings.take() else { return }
    tcsetattr(input.number, TCSANOW, &settings)
    terminal_disarm_rescue()
  }
}
