/// The world: which places hold people. It is a near-square filled row by row, whose last row may be
/// short, or else a box like that for each subgroup.
package struct GroupLayout: Hashable, Sendable {
  package static let sizes: ClosedRange<Int> = 1...10_000_000_000

  /// Its people. Empty places do not count.
  package let size: Int
  package let rows: Int
  package let columns: Int
  package let boxes: SubgroupBoxes?
  private let square: SubgroupBoxes.Box

  package init(size: Int, subgroups: Subgroups? = nil) {
    precondition(Self.sizes.contains(size), "The group size is checked where it is read.")
    self.size = size
    boxes = subgroups.map { SubgroupBoxes($0, groupSize: size) }
    columns = boxes?.bounds.columns.count ?? (size - 1).wholeSquareRoot + 1
    rows = boxes?.bounds.rows.count ?? (size + columns - 1) / columns
    square = .init(size: size, top: 0, left: 0, finder: PlaceFinder(columns: columns), first: 0)
  }

  package var subgroups: Subgroups? { boxes?.subgroups }
  /// With no subgroups, the square is the one box.
  package var allBoxes: [SubgroupBoxes.Box] { boxes?.all ?? [square] }
  package var bounds: Block { Block(rows: 0..<rows, columns: 0..<columns) }
  /// With subgroups no row is short of the others: all may have gaps.
  package var lastRowLength: Int { boxes == nil ? size - (rows - 1) * columns : columns }

  package var center: Place { person(near: bounds.middle) }

  /// Whoever is there. For an empty place, the nearest among boxes, and else the last person.
  package func person(near place: Place) -> Place {
    boxes?.nearestPerson(to: place) ?? self.place(at: min(index(of: place), size - 1))
  }

  package func contains(_ place: Place) -> Bool {
    boxes == nil
      ? bounds.contains(place) && index(of: place) < size : population(of: Block(place)) > 0
  }

  /// The place's number in reading order, from 0. Empty places have one too.
  package func index(of place: Place) -> Int { place.row * columns + place.column }

  package func place(at index: Int) -> Place {
    Place(row: index / columns, column: index % columns)
  }

  /// People are numbered from 0 to the group's size, with no empty places among them.
  package func place(ofPerson person: Int) -> Place { seat(of: person).place }

  @inline(__always)
  func seat(of person: Int) -> (subgroup: Int, place: Place) {
    guard let boxes else { return (0, square.place(ofPerson: person)) }
    let subgroup = boxes.firsts.lastIndex(atMost: person)
    return (subgroup, boxes.all[subgroup].place(ofPerson: person))
  }

  func person(at place: Place) -> Int {
    box(boxes?.subgroup(in: Block(place)) ?? 0).person(at: place)
  }

  func box(_ subgroup: Int) -> SubgroupBoxes.Box { boxes?.all[subgroup] ?? square }
  func box(ofPerson person: Int) -> SubgroupBoxes.Box {
    box(boxes?.firsts.lastIndex(atMost: person) ?? 0)
  }

  package func population(of block: Block) -> Int {
    boxes?.all.reduce(0) { $0 + $1.population(of: block) } ?? square.population(of: block)
  }

  /// That of the subgroup with the most people in a block.
  package func subgroupName(in block: Block) -> String? {
    boxes?.subgroup(in: block).flatMap { subgroups?.members[$0].name }
  }

  package static func == (one: GroupLayout, two: GroupLayout) -> Bool {
    one.size == two.size && one.subgroups == two.subgroups
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(size)
    hasher.combine(subgroups)
  }
}

extension Int {
  /// The largest whole number whose square is at most this one.
  var wholeSquareRoot: Int {
    var root = Int(Double(self).squareRoot())
    while root * root > self { root -= 1 }
    while (root + 1) * (root + 1) <= self { root += 1 }
    return root
  }
}
