/// Where the labels of a figure's marks go: in rows above the plot, each starting at its own line.
/// A label stands above every later one that it reaches, so that no line crosses any.
struct MarkLabels {
  static let size: Int = 18
  static let pitch: Double = 22
  private static let mostRows: Int = 5
  private static let mostMarks: Int = 12

  /// Row 0 is the lowest.
  private(set) var labels: [(x: Double, row: Int, text: String)] = []

  /// `nil` if they are too many or too close. The marks must be in order.
  init?(_ marks: [(x: Double, text: String)], pageWidth: Double) {
    guard marks.count <= Self.mostMarks else { return nil }
    for (x, whole) in marks.reversed() {
      let text: String = whole.shortened(
        to: Int((pageWidth - x - 10) / SVG.width(of: "x", Self.size)))
      let end: Double = x + SVG.width(of: text, Self.size) + 14
      let row: Int = labels.filter { $0.x < end }.map { $0.row + 1 }.max() ?? 0
      guard row < Self.mostRows else { return nil }
      labels.append((x, row, text))
    }
  }

  var height: Double { Self.pitch * Double(labels.map { $0.row + 1 }.max() ?? 0) }
}
