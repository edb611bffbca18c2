import ScreenDoubles
import Terminal
import Testing

struct TerminalProfileTests {
  private static let depths: [([String: String], TerminalProfile.ColourDepth)] = [
    (["TERM": "xterm", "COLORTERM": "truecolor"], .trueColour),
    (["TERM": "tmux-256color", "NO_COLOR": ""], .ansi256),
    (["TERM": "screen.xterm-256color", "COLORTERM": "truecolor"], .ansi256),
    (["TERM": "xterm-256color", "COLORTERM": "truecolor", "STY": "7.pts-0"], .ansi256),
    (["TERM": "screen", "COLORTERM": "truecolor", "TMUX": "/tmp/socket,7,0"], .trueColour),
    (["TERM": "xterm", "XTERM_VERSION": "XTerm(379)"], .ansi256),
    (["TERM": "linux"], .ansi16),
    (["TERM": "xterm-256color", "NO_COLOR": "1"], .none),
    (["TERM": "dumb"], .none),
  ]

  @Test(arguments: depths)
  func readsColourDepth(environment: [String: String], depth: TerminalProfile.ColourDepth) {
    #expect(TerminalProfile(environment: environment).colourDepth == depth)
  }

  @Test func optionsBeatTheEnvironment() {
    let environment: [String: String] = ["TERM": "xterm", "NO_COLOR": "1", "LANG": "C.UTF-8"]
    #expect(
      TerminalProfile(environment: environment, ascii: true, colour: .always)
        == TerminalProfile(colourDepth: .ansi16, isUnicode: false))
    #expect(TerminalProfile(environment: ["TERM": "xterm"], colour: .never).colourDepth == .none)
  }

  @Test func readsLocaleAndBackground() {
    #expect(TerminalProfile(environment: ["LC_ALL": "", "LANG": "de_DE.utf8@euro"]).isUnicode)
    #expect(!TerminalProfile(environment: ["LC_ALL": "C", "LANG": "en_US.UTF-8"]).isUnicode)
    #expect(TerminalProfile(environment: ["COLORFGBG": "0;default;15"]).isLightBackground)
    #expect(!TerminalProfile(environment: ["COLORFGBG": "15;0"]).isLightBackground)
  }
}
