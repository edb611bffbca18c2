import Epidemic
import Terminal
import Widgets

/// Draws a network round people who have cells of their own. It never hides anyone's state.
struct LinkPainter {
  /// A cell's braille dots, by row and then column.
  private static let dots: [UInt32] = [1, 8, 2, 16, 4, 32, 64, 128]

  let viewport: Viewport
  let area: Rect
  let theme: Theme

  /// The households, and the links that carried a case in the last step.
  func draw(_ snapshot: Snapshot, on canvas: inout Canvas) {
    guard let network = snapshot.network, case .cells = viewport.zoom else { return }
    let layers = snapshot.status.rule.layers
    if let home = layers.home, layers[home].isOfHouseholds, theme.hasShades {
      shadeHouseholds(on: &canvas) { network.partners(at: $0, on: home) }
    }
    for ends in snapshot.carried {
      drawLine(from: ends[0], to: ends[1], theme.style(of: .sick).foreground, on: &canvas)
    }
  }

  /// Someone's links, with a mark on each partner.
  func drawLinks(of person: Place, in network: Network, on canvas: inout Canvas) {
    for partner in Set(network.partners(at: person)) {
      drawLine(from: person, to: partner, theme.accent.foreground, on: &canvas)
      tint(partner, strength: 0.25, on: &canvas)
    }
  }

  private func drawLine(
    from one: Place, to two: Place, _ colour: CellColour, on canvas: inout Canvas
  ) {
    guard case .cells(let rows, let columns) = viewport.zoom, theme.profile.isUnicode else {
      return
    }
    let sight = viewport.blockInSight
    let all = viewport.cells(of: sight, from: area.origin)
    // In dots, from the corner of the people in sight.
    func middle(_ place: Place) -> SIMD2<Int> {
      SIMD2(
        (place.column - sight.columns.lowerBound) * 2 * columns + columns - 1,
        (place.row - sight.rows.lowerBound) * 4 * rows + 2 * rows - 1)
    }
    let (start, way) = (middle(one), middle(two) &- middle(one))
    let length = max(1, abs(way.x), abs(way.y))
    for step in 0...min(length, 2 * all.width + 4 * all.height) {
      let dot = start &+ way &* step / length
      let point = Point(x: all.x + dot.x >> 1, y: all.y + dot.y >> 2)
      guard all.intersection(area).contains(point) else { continue }
      let cell = canvas[point]
      guard cell.scalar == " " || cell.scalar.value >> 8 == 0x28,
        !cell.style.attributes.contains(.reverse)
      else { continue }
      let known = cell.scalar.value >> 8 == 0x28 ? cell.scalar.value : 0x2800
      let scalar = Unicode.Scalar(known | Self.dots[dot.y & 3 * 2 + dot.x & 1]) ?? " "
      canvas.put(
        scalar, at: point, style: Style(foreground: colour, background: cell.style.background))
    }
  }

  /// Each takes the faintest shade that no household beside it has.
  private func shadeHouseholds(on canvas: inout Canvas, housemates: (Place) -> [Place]) {
    var shades: [Place: Int] = [:]
    for row in viewport.blockInSight.rows {
      for column in viewport.blockInSight.columns {
        let place = Place(row: row, column: column)
        guard shades[place] == nil, viewport.layout.contains(place) else { continue }
        let members = [place] + housemates(place)
        let taken = members.flatMap { one in
          [(0, 1), (1, 0), (0, -1), (-1, 0)].map {
            shades[Place(row: one.row + $0, column: one.column + $1)]
          }
        }
        let shade = (0..<5).first { !taken.contains(.some($0)) } ?? 5
        for member in members {
          shades[member] = shade
          tint(member, strength: 0.01 + 0.06 * Double(shade), on: &canvas)
        }
      }
    }
  }

  private func tint(_ person: Place, strength: Double, on canvas: inout Canvas) {
    let cells = viewport.cells(of: Block(person), from: area.origin)
    theme.highlight(cells.intersection(area), strength: strength, on: &canvas)
  }
}
