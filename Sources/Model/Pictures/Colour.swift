import Epidemic

/// What a colour stands for.
package enum Hue: Hashable, Sendable {
  case look(DisplayState)
  /// One of the own states that count as a built-in one, from 0.
  case shade(Health, Int)
  /// The sick of a variant, from 1.
  case variant(Int)
  /// One of several runs or values on a chart, from 0.
  case series(Int)
  /// For a line that stands back.
  case neutral

  package static let seriesCount: Int = 8

  /// The original is variant 0.
  package static func sick(ofVariant number: Int) -> Hue {
    number == 0 ? .look(.sick) : .variant(number)
  }

  package var isShade: Bool { if case .shade = self { true } else { false } }
}

/// A colour of the one palette, which serves the screen and exports alike.
///
/// Every state but the healthy, and every line, has a contrast of 3:1 with its paper, and they stay
/// apart under the common kinds of colour blindness. `PaletteTests` works both out.
package struct Colour: Equatable, Sendable {
  package static let darkPaper: Colour = Colour(0x16181D)
  package static let paper: Colour = Colour(0xFFFFFF)
  package static let ink: Colour = Colour(0x222222)
  package static let dimInk: Colour = Colour(0x555555)
  package static let gridLine: Colour = Colour(0xE4E4E4)
  package static let shade: Colour = Colour(0xEFF2F7)

  package let rgb: Int
  /// The best of a terminal's 256 colours, and the number of the best of its 16.
  package let among256: Int
  package let among16: Int

  init(_ rgb: Int, _ among256: Int? = nil, _ among16: Int = 0) {
    (self.rgb, self.among256, self.among16) = (rgb, among256 ?? rgb, among16)
  }

  package init(_ hue: Hue, onLight: Bool = true) {
    let (dark, light) = Self.variants(of: hue)
    self = onLight ? light : dark
  }

  /// For lines and symbols. The healthy are only a background on a map, and too faint for those.
  package init(ofLine hue: Hue, onLight: Bool = true) {
    self.init(hue == .look(.healthy) ? .neutral : hue, onLight: onLight)
  }

  /// The sick far behind the front.
  package static func wake(onLight: Bool) -> Colour {
    onLight ? Colour(0x5E0A14, 0x5F0000, 1) : Colour(0xB23A1A, 0xAF0000, 1)
  }

  /// The front itself. On white the sick's own colour is already a dark one.
  package static func front(onLight: Bool) -> Colour {
    onLight ? Colour(0xE8341C, 0xD70000, 1) : Colour(0xFF7A26, 0xFF8700, 9)
  }

  /// So much of the way to another, from 0 to 1.
  package func mixed(with other: Colour, amount: Double) -> Colour {
    Colour(channels: channels + (other.channels - channels) * Float(amount))
  }

  /// Black or white, for words on it.
  package var contrasting: Colour {
    brightness > 140 ? Colour(0, 0, 0) : Colour(0xFFFFFF, 0xFFFFFF, 15)
  }

  /// One ink for a word whose letters stand on these colours, if it can be read on them all.
  package static func ink(on grounds: [Colour]) -> Colour? {
    grounds.map(\.contrasting).first { (ink: Colour) -> Bool in
      grounds.allSatisfy { abs($0.brightness - ink.brightness) > 100 }
    }
  }

  private var brightness: Float { (channels * SIMD4(0.3, 0.59, 0.11, 0)).sum() }

  var channels: SIMD4<Float> {
    SIMD4(Float(rgb >> 16), Float(rgb >> 8 & 0xFF), Float(rgb & 0xFF), 0)
  }

  init(channels: SIMD4<Float>) {
    self.init(Int(channels.x + 0.5) << 16 | Int(channels.y + 0.5) << 8 | Int(channels.z + 0.5))
  }

  package var hex: String { "#" + String(rgb | 1 << 24, radix: 16, uppercase: true).dropFirst() }

  private static func variants(of hue: Hue) -> (dark: Colour, light: Colour) {
    switch hue {
    case .look(.healthy): (Colour(0x333A45, 0x3A3A3A, 0), Colour(0xE3E7EC, 0xE4E4E4, 15))
    case .look(.exposed): (Colour(0xFFE13A, 0xFFD700, 3), Colour(0xC4880C, 0xAF875F, 8))
    case .look(.sick): (Colour(0xFF5A1F, 0xFF5F00, 9), Colour(0xB20B1D, 0xD70000, 1))
    case .look(.recovered): (Colour(0x2FA8C8, 0x00AFD7, 6), Colour(0x00709A, 0x005FAF, 4))
    // As quiet as the contrast allows, since they often lie everywhere among the sick.
    case .look(.vaccinated): (Colour(0x6E56C4, 0x5F5FD7, 12), Colour(0xA080E8, 0x8787AF, 12))
    case .look(.dead): (Colour(0xF4F4F4, 0xEEEEEE, 8), Colour(0x202020, 0x080808, 0))
    case .look(.isolated): (Colour(0xFFA492, 0xFF8787, 15), Colour(0xE0607E, 0xAF005F, 5))
    case .variant(1): (Colour(0xA8F878, 0xAFFF87, 10), Colour(0x1B8A2B, 0x008700, 2))
    case .variant(2): (Colour(0xFF4FD8, 0xFF5FD7, 13), Colour(0xC800C8, 0xD700D7, 13))
    case .variant: (Colour(0x6FFFE9, 0x5FFFFF, 14), Colour(0x005F5F, 0x005F5F, 6))
    case .neutral: (Colour(0x909090, 0x6C6C6C, 8), Colour(0x384858, 0x5F005F, 8))
    case .series(let index): series[index % series.count]
    case .shade(let look, let index):
      (shade(index, of: look, onLight: false), shade(index, of: look, onLight: true))
    }
  }

  /// After the first three they come round again, each time further from the paper.
  private static func shade(_ index: Int, of look: Health, onLight: Bool) -> Colour {
    let shades =
      switch look {
      case .healthy: [0x5C7F6C, 0x85765E, 0x62769A, 0x7A9886, 0x9C8F7A, 0x8290B0]
      case .exposed: [0xFFF3B0, 0xB8A020, 0xD4E860, 0x7D5A06, 0x8F9410, 0xA8784A]
      case .sick: [0xFFA040, 0xE0407A, 0xB8602E, 0xE8641C, 0x8E1B72, 0x7A3A12]
      case .recovered: [0x9ADCF0, 0x3C78D8, 0x2FB89A, 0x2C9CD0, 0x123C78, 0x14877A]
      case .vaccinated: [0xB8A4F4, 0xA050C0, 0x8088E8, 0x5E3CB0, 0xB060C8, 0x6870D0]
      case .dead: [0x9A94A8, 0xC8B89C, 0x5E8480, 0x857E98, 0x7A6A50, 0x4A6870]
      }
    let shade = Colour(shades[index % 3 + (onLight ? 3 : 0)]).mixed(
      with: onLight ? .ink : .paper, amount: 0.17 * Double(index / 3))
    return Colour(
      shade.rgb, nil, Colour(ofLine: .look(DisplayState(look)), onLight: onLight).among16)
  }

  /// The sick's own colour comes last, so that kept runs never take it.
  private static let series: [(dark: Colour, light: Colour)] = [
    variants(of: .look(.recovered)), variants(of: .look(.exposed)),
    variants(of: .look(.vaccinated)),
    (Colour(0xA8F878, 0xAFFF87, 10), Colour(0xA800F8, 0xAF00FF, 13)),
    variants(of: .look(.isolated)), variants(of: .look(.dead)),
    variants(of: .neutral), variants(of: .look(.sick)),
  ]
}

/// A count, and how pictures show it.
package struct LegendKey: Equatable, Sendable {
  package let name: String
  package let hue: Hue
  /// What it is drawn as. A pool or a vector has none.
  package var look: DisplayState? = nil
  /// An own state's, for where colours have no shades.
  package var letter: Unicode.Scalar? = nil
  package var count: Int = 0

  /// Whether it is an own state, whose people are in its look's count too.
  package var isPart: Bool { letter != nil }
  package var isOwn: Bool { isPart || look == nil }
}

extension [StateLine] {
  /// For the own states among them, in their order.
  package var keys: [LegendKey] {
    reduce(into: []) { keys, line in
      guard let look = line.look else { return }
      let letter = (line.name.uppercased() + "ABCDEFGHIJKLMNOP").unicodeScalars.first { letter in
        ("A"..."Z").contains(letter) && !keys.contains { $0.letter == letter }
      }
      let hue = Hue.shade(look, keys.count { $0.look?.health == look })
      keys.append(LegendKey(name: line.name, hue: hue, look: DisplayState(look), letter: letter))
    }
  }
}

extension Status {
  /// Each state in play followed by its own states, and then the pools and vectors.
  package var legend: [LegendKey] {
    var own = rule.model.states.keys
    own += zip(rule.model.stocks, [3, 2, 4, 6]).map { LegendKey(name: $0.name, hue: .series($1)) }
    for (index, tag) in zip(own.indices, ownCounts) { own[index].count = tag.count }
    return looksInOrder.flatMap { look in
      [LegendKey(name: look.name, hue: .look(look), look: look, count: count(of: look))]
        + own.filter { $0.look == look }
    } + own.filter { $0.look == nil }
  }
}
