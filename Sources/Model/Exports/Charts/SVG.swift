import Commands
import Pictures

/// Pieces of SVG markup. All text passes through `escaped`, so none can become markup.
enum SVG {
  static let levelDashes: String = "3 5"

  static func element(_ name: String, _ attributes: KeyValuePairs<String, String>) -> String {
    opening(name, attributes) + "/>"
  }

  static func element(
    _ name: String, _ attributes: KeyValuePairs<String, String> = [:], text: String
  ) -> String {
    opening(name, attributes) + ">" + escaped(text) + "</\(name)>"
  }

  static func element(
    _ name: String, _ attributes: KeyValuePairs<String, String>, children: [String]
  ) -> String {
    ([opening(name, attributes) + ">"] + children + ["</\(name)>"]).joined(separator: "\n")
  }

  /// A whole 16:9 picture, under its heading.
  static func slide(title: String, notes: [String], _ parts: [String]) -> String {
    let titleSize: Int = min(34, max(14, 2_000 / max(1, title.count)))
    let page: [String] = [
      element("title", text: title),
      element("rect", ["width": "1280", "height": "720", "fill": Colour.paper.hex]),
      label(title, x: 130, y: 58, size: titleSize, colour: .ink),
    ]
    let lines: [String] = notes.enumerated().map { label($1, x: 130, y: 94 + 26 * Double($0)) }
    return element(
      "svg",
      [
        "xmlns": "http://www.w3.org/2000/svg", "width": "1280", "height": "720",
        "viewBox": "0 0 1280 720", "role": "img", "font-family": "Helvetica, Arial, sans-serif",
      ], children: page + lines + parts) + "\n"
  }

  static func line(
    _ places: [(Double, Double)], _ colour: Colour, width: Double = 4, dashes: String = "none"
  ) -> String {
    element(
      "polyline",
      [
        "points": list(places), "fill": "none", "stroke": colour.hex, "stroke-width": number(width),
        "stroke-linejoin": "round", "stroke-dasharray": dashes,
      ])
  }

  static func box(x: Double, y: Double, width: Double, height: Double, _ colour: Colour) -> String {
    element(
      "rect",
      [
        "x": number(x), "y": number(y), "width": number(width), "height": number(height),
        "fill": colour.hex,
      ])
  }

  static func dot(at place: (Double, Double), _ colour: Colour) -> String {
    element("circle", ["cx": number(place.0), "cy": number(place.1), "r": "6", "fill": colour.hex])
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
    element(
      "text",
      [
        "x": number(x), "y": number(y), "font-size": String(size), "fill": colour.hex,
        "text-anchor": anchor,
      ], text: text)
  }

  static func list(_ places: [(Double, Double)]) -> String {
    places.map { number($0) + "," + number($1) }.joined(separator: " ")
  }

  /// To a tenth of a pixel.
  static func number(_ value: Double) -> String {
    Int((max(0, value) * 10).rounded()).decimal(places: 1)
  }

  private static func opening(_ name: String, _ attributes: KeyValuePairs<String, String>) -> String
  {
    "<" + name + attributes.map { " \($0.key)=\"\(escaped($0.value))\"" }.joined()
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
