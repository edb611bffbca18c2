import Epidemic
import RunShorthand
import Runs

extension Rule {
  func with(_ changes: RuleChange...) -> Rule { with(changes) }
}

extension Run {
  convenience init(
    size: Int, seed: UInt64 = 1, rule: Rule = Rule(), lanes: Int = 1, memoryLimit: Int = .max
  ) {
    self.init(
      Journal(GroupLayout(size: size), seed: seed, startingRule: rule), lanes: Lanes(count: lanes),
      memoryLimit: memoryLimit)
  }

  var cells: [Health?] { read { $0.cells } }

  func infect(_ areas: Area...) throws { try apply(Edit(.infect, areas)) }

  func finish() throws { try advance(while: { _ in true }) }
}

extension GridReader {
  /// Everyone's state, in reading order, box after box.
  var cells: [Health?] {
    (0..<layout.size).map(layout.place(ofPerson:)).map { self[$0.row, $0.column] }
  }
}

extension Area {
  func places(in layout: GroupLayout) -> Set<Place> {
    var places = Set<Place>()
    forEachBlock(in: layout) { places.formUnion($0.places.filter(layout.contains)) }
    return places
  }
}

extension Block {
  var places: [Place] { rows.flatMap { row in columns.map { Place(row: row, column: $0) } } }
}

extension Place {
  func moved(_ down: Int, _ across: Int) -> Place {
    Place(row: row + down, column: column + across)
  }

  /// Everyone who can be reached from here through `members`, a neighbour at a time.
  func cluster(through neighbours: Rule.Neighbours, in members: Set<Place>) -> Set<Place> {
    let sides = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    let moves = neighbours == .four ? sides : sides + [(1, 1), (1, -1), (-1, 1), (-1, -1)]
    var (cluster, edge): (Set, Array) = ([self], [self])
    while let place = edge.popLast() {
      for near in moves.map(place.moved) where members.contains(near) {
        if cluster.insert(near).inserted { edge.append(near) }
      }
    }
    return cluster
  }
}

extension [Double] {
  var mean: Double { reduce(0, +) / Double(count) }

  var deviation: Double {
    let mean = mean
    return (map { ($0 - mean) * ($0 - mean) }.reduce(0, +) / Double(count - 1)).squareRoot()
  }
}

/// The first person in whom two grids differ. A failure then prints one number, not two grids.
func firstDifference<Cell: Equatable>(_ one: [Cell], _ two: [Cell]) -> Int? {
  one.indices.first { one[$0] != two[$0] }
}
