/// How a group stands: a near-square filled row by row, whose last row may be short.
package struct GroupLayout: Hashable, Sendable {
  package static let sizes: ClosedRange<Int> = 1...10_000_000_000

  package let size: Int
  package let rows: Int
  package let columns: Int

  package init(size: Int) {
    precondition(Self.sizes.contains(size), "The group size is checked where it is read.")
    self.size = size
    columns = (size - 1).wholeSquareRoot + 1
    rows = (size + columns - 1) / columns
  }

  package var bounds: Block { Block(rows: 0..<rows, columns: 0..<columns) }

  package var lastRowLength: Int { size - (rows - 1) * columns }

  /// The person in the middle, or the last one if that place is empty.
  package var center: Place { nearestPerson(to: bounds.middle) }

  package func contains(_ place: Place) -> Bool {
    bounds.contains(place) && index(of: place) < size
  }

  /// The person's number in reading order, from 0.
  package func index(of place: Place) -> Int { place.row * columns + place.column }

  package func place(at index: Int) -> Place {
    Place(row: index / columns, column: index % columns)
  }

  package func population(of block: Block) -> Int {
    let inside = block.clipped(to: bounds)
    let emptyPlaces =
      inside.rows.contains(rows - 1)
      ? inside.columns.clamped(to: lastRowLength..<columns).count : 0
    return inside.rows.count * inside.columns.count - emptyPlaces
  }

  private func nearestPerson(to place: Place) -> Place {
    self.place(at: min(index(of: place), size - 1))
  }
}
