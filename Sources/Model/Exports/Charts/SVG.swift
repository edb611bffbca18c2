import Commands
import Pictures

/// Pieces of SVG markup. All text passes through `escaped`, so none can become markup.
enum SVG {
  static let levelDashes: String = "3 5"

  /// A whole 16:9 picture, under its heading.
  static func slide(title: String, notes: [String], _ parts: [String]) -> String {
    let titleSize = min(34, max(14, 2_000 / max(1, title.count)))
    let page = [
      #"<svg xmlns="http://www.w3.org/2000/svg" width="1280" height="720" viewBox="0 0 1280 720" "#
        + #"role="img" font-family="Helvetica, Arial, sans-serif">"#,
      "<title>\(escaped(title))</title>",
      #"<rect width="1280" height="720" fill="\#(Colour.paper.hex)"/>"#,
      label(title, x: 130, y: 58, size: titleSize, colour: .ink),
    ]
    let lines = notes.enumerated().map { label($1, x: 130, y: 94 + 26 * Double($0)) }
    return (page + lines + parts + ["</svg>\n"]).joined(separator: "\n")
  }

  static func line(
    _ places: [(Double, Double)], _ colour: Colour, width: Double = 4, dashes: String = "none"
  ) -> String {
    #"<polyline points="\#(list(places))" fill="none" stroke="\#(colour.hex)" "#
      + #"stroke-width="\#(number(width))" stroke-linejoin="round" stroke-dasharray="\#(dashes)"/>"#
  }

  static func shape(_ outline: [(Double, Double)], _ colour: Colour, opacity: Double, edge: Int)
    -> String
  {
    #"<polygon points="\#(list(outline))" fill="\#(colour.hex)" opacity="\#(opacity)" "#
      + #"stroke="\#(colour.hex)" stroke-width="\#(edge)"/>"#
  }

  static func box(x: Double, y: Double, width: Double, height: Double, _ colour: Colour) -> String {
    #"<rect x="\#(number(x))" y="\#(number(y))" width="\#(number(width))" "#
      + #"height="\#(number(height))" fill="\#(colour.hex)"/>"#
  }

  /// A box with round corners, tinted with the colour of its edge.
  static func frame(from: (Double, Double), to: (Double, Double), _ colour: Colour, unit: Double)
    -> String
  {
    #"<rect x="\#(number(from.0))" y="\#(number(from.1))" width="\#(number(to.0 - from.0))" "#
      + #"height="\#(number(to.1 - from.1))" rx="\#(number(0.8 * unit))" fill="\#(colour.hex)" "#
      + #"fill-opacity="0.13" stroke="\#(colour.hex)" stroke-width="\#(number(unit / 4))"/>"#
  }

  static func dot(at place: (Double, Double), _ colour: Colour) -> String {
    #"<circle cx="\#(number(place.0))" cy="\#(number(place.1))" r="6" fill="\#(colour.hex)"/>"#
  }

  /// The title of an axis, centred on a place.
  static func title(_ text: String, x: Double, y: Double, isUpright: Bool = false) -> String {
    guard isUpright else {
      return label(text, x: x, y: y, size: 22, colour: .ink, anchor: "middle")
    }
    let turn = "translate(\(number(x)) \(number(y))) rotate(-90)"
    return "<g transform=\"\(turn)\">\n\(title(text, x: 0, y: 0))\n</g>"
  }

  static func notch(x: Double, bottom: Double) -> String {
    line([(x, bottom - 12), (x, bottom)], .dimInk, width: 1.5)
  }

  /// A little more than most text takes, since the viewer chooses the font.
  static func width(of text: String, _ size: Int) -> Double { 0.55 * Double(size * text.count) }

  static func label(
    _ text: String, x: Double, y: Double, size: Int = 20, colour: Colour = .dimInk,
    anchor: String = "start"
  ) -> String {
    #"<text x="\#(number(x))" y="\#(number(y))" font-size="\#(size)" fill="\#(colour.hex)" "#
      + #"text-anchor="\#(anchor)">\#(escaped(text))</text>"#
  }

  private static func list(_ places: [(Double, Double)]) -> String {
    places.map { number($0) + "," + number($1) }.joined(separator: " ")
  }

  /// To a tenth of a pixel.
  private static func number(_ value: Double) -> String {
    Int((max(0, value) * 10).rounded()).decimal(places: 1)
  }

  private static func escaped(_ text: String) -> String {
    text.unicodeScalars.map { scalar in
      switch scalar {
      case "&": "&amp;"
      case "<": "&lt;"
      case ">": "&gt;"
      case "\"": "&quot;"
      // XML has no way to write most of these.
      case "\0"..<" ", "\u{7F}"..."\u{9F}", "\u{FFFE}", "\u{FFFF}": "\u{FFFD}"
      default: String(scalar)
      }
    }.joined()
  }
}
