/// Some of the group, as a user names it: a shape, which is the same in any run, or people picked
/// out by how they are at the time.
package enum Area: Hashable, Sendable {
  package enum Link: Hashable, Sendable {
    case `in`(Area)
    case except(Area)

    package var form: Area {
      switch self {
      case .in(let form), .except(let form): form
      }
    }
  }

  package enum Fit: Sendable { case inside, partlyOutside, outside }

  /// Keeps the products in line and circle arithmetic within 64 bits.
  package static let largestCoordinate: Int = 1_000_000_000
  /// For `within`, which looks no further than the next tile.
  package static let largestRadius: Int = 64

  case person(Place)
  /// `nil` is every row, or every column.
  case block(rows: Range<Int>?, columns: Range<Int>?)
  case center
  case all
  case random(Amount)
  /// Each person, with this chance.
  case each(Chance)
  case line(Place, Place)
  case circle(Place, radius: Int)
  case ring(Place, radius: Int)
  case state(Health)
  case isolated
  /// A tag, a subgroup, a variant or a state: they share their names. A built-in state's is the plain one.
  case tag(String)
  /// On a network it follows links: those of one layer, or of all.
  indirect case within(Int, of: Area, on: String? = nil)
  /// The most linked.
  case hubs(Amount)
  /// A partner for each of them, at random. It stands alone, and is no form of a chain.
  indirect case friends(of: Area)
  /// Only the first form may be `random` or `each`, and it picks last.
  indirect case chain(Area, [Link])

  package var isShape: Bool {
    switch self {
    case .person, .block, .center, .all, .line, .circle, .ring: true
    case .random, .each, .state, .isolated, .tag, .within, .hubs, .friends, .chain: false
    }
  }

  /// The simple forms that it is made of.
  package var forms: [Area] { parts.filter { $0.parts.count == 1 } }

  package var tagNames: [String] {
    isShape ? [] : forms.compactMap { if case .tag(let name) = $0 { name } else { nil } }
  }

  /// Its names, if it is just `NAME` or `NAME in PLACE`.
  package var nameAndPlace: (name: String, place: String?)? {
    switch self {
    case .tag(let name): (name, nil)
    case .chain(.tag(let name), let links) where links.count == 1:
      if case .in(.tag(let place)) = links[0] { (name, place) } else { nil }
    default: nil
    }
  }

  /// How many it picks at random, if it does.
  package var randomAmount: Amount? {
    switch self {
    case .random(let amount), .chain(.random(let amount), _): amount
    default: nil
    }
  }

  package var eachChance: Chance? {
    switch self {
    case .each(let chance), .chain(.each(let chance), _): chance
    default: nil
    }
  }

  package var layer: String? { if case .within(_, _, let layer) = self { layer } else { nil } }

  package var isRandom: Bool {
    if case .friends = self { true } else { randomAmount != nil || eachChance != nil }
  }

  /// Itself, and every area that it is made of.
  package var parts: [Area] {
    switch self {
    case .within(_, let form, _), .friends(let form): [self] + form.parts
    case .chain(let first, let links): [self] + first.parts + links.flatMap(\.form.parts)
    default: [self]
    }
  }

  package func fit(in layout: GroupLayout) -> Fit {
    guard isShape else { return .inside }
    guard visibleBounds(in: layout) != nil else { return .outside }
    let reach = reach(in: layout)
    guard reach.clipped(to: layout.bounds) == reach else { return .partlyOutside }
    switch self {
    case _ where layout.boxes != nil, .all, .block(nil, _), .block(_, nil): return .inside
    default:
      var isWhole = true
      forEachBlock(in: layout) {
        if layout.population(of: $0) < $0.rows.count * $0.columns.count { isWhole = false }
      }
      return isWhole ? .inside : .partlyOutside
    }
  }

  /// The smallest block around the area's part of the group; `nil` if it has none or is no shape.
  package func visibleBounds(in layout: GroupLayout) -> Block? {
    var bounds: Block?
    forEachBlock(in: layout) { block in
      if layout.population(of: block) > 0 { bounds = bounds?.union(block) ?? block }
    }
    return bounds
  }

  /// The smallest block around the whole area, outside the group too.
  package func reach(in layout: GroupLayout) -> Block {
    switch self {
    case .person(let place): Block(place)
    case .block(let rows, let columns):
      Block(rows: rows ?? layout.bounds.rows, columns: columns ?? layout.bounds.columns)
    case .center: Block(layout.center)
    case .all, .random, .each, .state, .isolated, .tag, .within, .hubs, .friends, .chain:
      layout.bounds
    case .line(let start, let end): Block(start).union(Block(end))
    case .circle(let middle, let radius), .ring(let middle, let radius):
      Block(
        rows: middle.row - radius..<middle.row + radius + 1,
        columns: middle.column - radius..<middle.column + radius + 1)
    }
  }
}
