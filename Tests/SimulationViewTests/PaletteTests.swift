import Epidemic
import Exports
import Foundation
import ScreenDoubles
import Testing
import Widgets

@testable import Pictures
@testable import Terminal

/// A colour as the light that it sends out.
private struct Light {
  /// Machado, Oliveira and Fernandes (2009), at full severity.
  static let sights: [String: [SIMD3<Double>]] = [
    "usual": [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
    "protan": [
      [0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216],
      [-0.003882, -0.048116, 1.051998],
    ],
    "deutan": [
      [0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413],
      [-0.01182, 0.04294, 0.968881],
    ],
    "tritan": [
      [1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602],
      [0.004733, 0.691367, 0.3039],
    ],
  ]

  private var rgb: SIMD3<Double>

  init(_ hex: Int) {
    rgb = SIMD3(
      [16, 8, 0].map { (shift: Int) -> Double in
        let level = Double(hex >> shift & 0xFF) / 255
        return level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4)
      })
  }

  func seen(through matrix: [SIMD3<Double>]) -> Light {
    var light = self
    light.rgb = SIMD3(matrix.map { ($0 * rgb).sum() }).clamped(lowerBound: .zero, upperBound: .one)
    return light
  }

  /// As WCAG defines it.
  func contrast(with other: Light) -> Double {
    (max(luminance, other.luminance) + 0.05) / (min(luminance, other.luminance) + 0.05)
  }

  /// In CIELAB, where about 2 can just be seen.
  func distance(to other: Light) -> Double {
    let difference = lab - other.lab
    return (difference * difference).sum().squareRoot()
  }

  private var luminance: Double { mix([0.2126, 0.7152, 0.0722]) }

  private var lab: SIMD3<Double> {
    func curve(_ t: Double) -> Double { t > 0.008856 ? cbrt(t) : 7.787 * t + 0.137931 }
    let x = curve(mix([0.4124, 0.3576, 0.1805]) / 0.9505)
    let y = curve(luminance)
    let z = curve(mix([0.0193, 0.1192, 0.9505]) / 1.089)
    return SIMD3(116 * y - 16, 500 * (x - y), 200 * (y - z))
  }

  private func mix(_ weights: SIMD3<Double>) -> Double { (weights * rgb).sum() }
}

/// What xterm shows for a theme's colours, with its default palette.
private struct Xterm {
  private static let sixteen = [
    0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD, 0x00CDCD, 0xE5E5E5,
    0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00, 0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF,
  ]

  let theme: Theme
  let paper: Light
  private let ink: Light

  init(_ depth: TerminalProfile.ColourDepth, isLight: Bool) {
    theme = Theme(profile: TerminalProfile(colourDepth: depth, isLightBackground: isLight))
    (paper, ink) = (Light(isLight ? 0xFFFFFF : 0x16181D), Light(isLight ? 0 : 0xE5E5E5))
  }

  func foreground(of style: Style) -> Light {
    light(of: style.foreground, isBold: style.attributes.contains(.bold)) ?? ink
  }

  func contrast(of style: Style) -> Double {
    foreground(of: style).contrast(with: light(of: style.background) ?? paper)
  }

  func light(of colour: CellColour, isBold: Bool = false) -> Light? {
    switch TerminalColour(colour, depth: theme.profile.colourDepth) {
    case .standard: return nil
    case .basic(let basic): return Light(Self.sixteen[Int(basic.rawValue) | (isBold ? 8 : 0)])
    case .rgb(let red, let green, let blue):
      return Light(Int(red) << 16 | Int(green) << 8 | Int(blue))
    case .indexed(let index) where index >= 232:
      return Light((8 + 10 * (Int(index) - 232)) * 0x010101)
    case .indexed(let index):
      let levels = [36, 6, 1].map { (Int(index) - 16) / $0 % 6 }.map { $0 == 0 ? 0 : 55 + 40 * $0 }
      return Light(levels.reduce(0) { $0 << 8 | $1 })
    }
  }
}

struct PaletteTests {
  private static let depths: [TerminalProfile.ColourDepth] = [.trueColour, .ansi256, .ansi16]
  private static let states = Set(DisplayState.allCases.dropFirst().map(Hue.look))

  @Test(arguments: depths, [true, false])
  func textCanBeRead(depth: TerminalProfile.ColourDepth, isLight: Bool) {
    let xterm = Xterm(depth, isLight: isLight)
    let theme = xterm.theme
    let styles = [
      "accent": theme.accent, "link": theme.link, "dim": theme.dim, "error": theme.error,
      "warning": theme.warning, "success": theme.success, "button": theme.button,
      "selection": theme.selection, "main button": theme.mainButton,
    ]
    for (name, style) in styles { #expect(xterm.contrast(of: style) >= 4.5, "\(name)") }
  }

  @Test(arguments: depths, [true, false])
  func statesAndLinesStandOutAndTheHealthyDoNot(depth: TerminalProfile.ColourDepth, isLight: Bool)
    throws
  {
    let xterm = Xterm(depth, isLight: isLight)
    let lines = (0..<Hue.seriesCount).map(Hue.series) + [.neutral, .look(.healthy)]
    for hue in Self.states.union(lines) {
      #expect(xterm.contrast(of: xterm.theme.style(of: hue)) >= 3, "\(hue)")
    }
    let healthy = try #require(xterm.light(of: xterm.theme.colour(of: .healthy)))
    #expect(healthy.contrast(with: xterm.paper) < 1.7)
  }

  @Test(arguments: depths.dropLast(), [true, false])
  func anyTwoLinesOfAChartCanBeToldApart(depth: TerminalProfile.ColourDepth, isLight: Bool) {
    let xterm = Xterm(depth, isLight: isLight)
    let hues = DisplayState.allCases.map(Hue.look) + Array(repeating: Hue.series(3), count: 9)
    let series = hues.map { Chart.Series("", hue: $0, points: []) }
    let axis = ChartAxis("", upTo: 1)
    let lines = Chart(title: "", across: axis, panels: [Chart.Panel("", holding: series)])
      .series
    #expect(lines.prefix(8).allSatisfy { $0.pattern == 0 })
    for (focusHint, matrix) in Light.sights {
      let lights = lines.map {
        xterm.foreground(of: xterm.theme.style(of: $0.hue)).seen(through: matrix)
      }
      for one in lines.indices {
        for two in 0..<one where lines[one].pattern == lines[two].pattern {
          #expect(lights[one].distance(to: lights[two]) >= 20, "\(one) and \(two), \(focusHint)")
        }
      }
    }
  }

  @Test(arguments: [true, false]) func theWakeStillStandsOut(isLight: Bool) {
    let (wake, front) = (
      Light(Colour.wake(onLight: isLight).rgb), Light(Colour.front(onLight: isLight).rgb)
    )
    let paper = Xterm(.trueColour, isLight: isLight).paper
    #expect(wake.contrast(with: paper) >= 2.9 && front.contrast(with: paper) >= 3)
    #expect(wake.distance(to: front) >= 20)
  }

  @Test(arguments: depths, [true, false])
  func statesStayApartUnderColourBlindness(depth: TerminalProfile.ColourDepth, isLight: Bool) throws
  {
    let xterm = Xterm(depth, isLight: isLight)
    let healthy = try #require(xterm.light(of: xterm.theme.colour(of: .healthy)))
    let lights =
      Self.states.map { ("\($0)", xterm.foreground(of: xterm.theme.style(of: $0))) }
      + [("healthy", healthy)]
    // Of the sixteen, only blues, reds and greys are dark enough for white paper.
    let least = depth == .ansi16 && isLight ? 14.0 : 20.0
    for (focusHint, matrix) in Light.sights {
      for (index, (name, light)) in lights.enumerated() {
        for (otherName, other) in lights[..<index] {
          let distance = light.seen(through: matrix).distance(to: other.seen(through: matrix))
          #expect(distance >= least, "\(name) and \(otherName), \(focusHint)")
        }
      }
    }
  }

  @Test func aWordOnMiddleTonesHasOneInkUnlessThatHidesALetter() {
    let (darker, lighter) = (Colour(0x787878), Colour(0xA0A0A0))
    #expect(darker.contrasting != lighter.contrasting)
    #expect(Colour.ink(on: [darker, lighter, darker])?.rgb == 0)
    #expect(Colour.ink(on: [Colour(0x909090), Colour(0x202020)])?.rgb == 0xFFFFFF)
    #expect(Colour.ink(on: [.paper, .darkPaper]) == nil)
  }
}

@Suite struct ShadeTests {
  @Test(arguments: Health.allCases, [false, true])
  func everyOwnStateStandsOutFromThePaperAndTheFirstFewFromEachOther(look: Health, onLight: Bool) {
    let paper = Light((onLight ? Colour.paper : .darkPaper).rgb)
    let shades = (0..<16).map { Light(Colour(.shade(look, $0), onLight: onLight).rgb) }
    #expect(shades.allSatisfy { $0.contrast(with: paper) >= 3 })
    let first = shades.prefix(3) + [Light(Colour(.look(DisplayState(look)), onLight: onLight).rgb)]
    for (index, one) in first.enumerated() {
      #expect(first.prefix(index).allSatisfy { $0.distance(to: one) > 15 })
    }
  }
}
