extension Image {
  /// An image on a canvas, with a hole for each cell that was drawn after it. Images under the text
  /// would need none, but not every terminal draws those properly.
  struct Placement: Equatable, Sendable {
    let image: Image
    let area: Rect
    /// Where its corner is in the area's first cell, if it is not stretched over the area.
    let offset: Point?
    /// Row by row.
    private var isHole: [Bool]

    init(image: Image, area: Rect, offset: Point?) {
      (self.image, self.area, self.offset) = (image, area, offset)
      isHole = Array(repeating: false, count: area.width * area.height)
    }

    /// Rectangles that make up the area less its holes. Each costs a command, so they are few.
    var parts: [Rect] {
      var parts: [Rect] = []
      var above: [Range<Int>: Int] = [:]
      for row in 0..<area.height {
        var here: [Range<Int>: Int] = [:]
        for columns in stretches(in: row) {
          let index: Int = above[columns] ?? parts.count
          if index == parts.count {
            parts.append(Rect(columns: columns, rows: row..<row + 1, from: area.origin))
          } else {
            parts[index].height += 1
          }
          here[columns] = index
        }
        above = here
      }
      return parts
    }

    /// One with an offset is not cut to cells, and stays whole.
    mutating func leaveHole(at point: Point) {
      guard offset == nil, area.contains(point) else { return }
      isHole[(point.y - area.y) * area.width + point.x - area.x] = true
    }

    static func == (one: Placement, two: Placement) -> Bool {
      one.image === two.image && one.area == two.area && one.offset == two.offset
        && one.isHole == two.isHole
    }

    private func stretches(in row: Int) -> [Range<Int>] {
      let start: Int = row * area.width
      return isHole[start..<start + area.width].split(separator: true).map {
        $0.startIndex - start..<$0.endIndex - start
      }
    }
  }
}
