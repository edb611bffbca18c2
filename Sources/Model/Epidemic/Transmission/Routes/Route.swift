/// One way in which the infection passes from person to person. Each lane has its own of each, for the
/// sake of scratch space, and hands it one class of a tile's spreaders at a time.
protocol Route: AnyObject {
  static var name: RouteName { get }
  /// Where its contacts can land. With `nowhere` it is left out of the run.
  static func reach(under rule: Rule) -> Reach
  /// What one case makes in a step, among healthy people. `r0` and R count them.
  static func meanContacts(of person: Contacting, under rule: Rule) -> Double
  /// The share of those that can carry an outbreak on. By default it is all of them.
  static func usedShare(under rule: Rule) -> Double
  /// The mean of some value over those whom a contact may reach. `sums` has its sum over each subgroup's
  /// people, and `total` over everyone. By default a contact stays in its subgroup.
  static func mean(of sums: [Double], total: Double, from home: Int, under rule: ScaledRule)
    -> Double

  init()

  /// Puts the contacts that infect in the next step into the sink. Its draws must be pure.
  func spread(from sources: Sources, by draws: StepDraws, into sink: inout HitSink)
  /// Whether they could infect anyone, in any season. A run with no timers is over once no one can.
  func canInfect(from sources: Sources) -> Bool
}

extension Rule {
  /// Every route. Its position is its number.
  nonisolated(unsafe) static let allRoutes: [any Route.Type] = [
    NeighbourRoute.self, TravelRoute.self, NetworkRoute.self,
  ]

  /// Those in use.
  var routeNumbers: [Int] {
    Self.allRoutes.indices.filter { Self.allRoutes[$0].reach(under: self) != .nowhere }
  }
  var routes: [any Route.Type] { routeNumbers.map { Self.allRoutes[$0] } }

  /// Whether any is in use but neighbours and travel, which are all that `PlainSpreader` and the `counts` engine know.
  package var hasOtherRoutes: Bool { routeNumbers.contains { $0 > 1 } }
}

extension Route {
  static func usedShare(under rule: Rule) -> Double { 1 }

  static func mean(of sums: [Double], total: Double, from home: Int, under rule: ScaledRule)
    -> Double
  {
    sums[home] / Double(rule.destinations.size(of: home))
  }
}

enum Reach {
  case nowhere
  /// Only the eight places around them, so a tile with no one healthy near it can be passed over.
  case neighbours
  case anywhere
}

package struct RouteName: Hashable, Sendable {
  /// That of a first case, and then one for each number: `Rule.allRoutes`, the most layers, and the stocks.
  static func all(under rule: Rule) -> [RouteName] {
    let layers = rule.layers.map { RouteName(word: $0.name, phrase: "on " + $0.name) }
    return [RouteName(word: "seeded", phrase: "a first case")] + Rule.allRoutes.map { $0.name }
      + layers + repeatElement(NetworkRoute.name, count: max(0, Network.mostLayers - layers.count))
      + rule.model.stocks.map { RouteName(word: $0.name, phrase: "from " + $0.name) }
  }

  static func number(ofLayer layer: Int) -> Int { Rule.allRoutes.count + layer }
  static func number(ofStock stock: Int) -> Int { number(ofLayer: Network.mostLayers) + stock }

  /// For the line list.
  package let word: String
  /// For `who`.
  package let phrase: String
}

/// How many contacts someone draws at most, and the chance that each travels.
struct Contacting {
  let factor: Int
  let travel: Double
}

/// Some of a tile's spreaders, whom the rule treats alike.
struct Sources {
  let people: BitmapView
  let tile: Tile
  let grid: PeopleReader
  let contacts: ClassContacts
  let parameters: SpreadParameters
  /// For draws of their own, among the classes of their tile and subgroup.
  let key: Int
  /// Their number, where it is known without counting.
  let knownCount: Int?
  let isQuarantined: Bool
  /// What their chance is multiplied by in this step, for their state and the season.
  let multiplier: Double

  /// Whether any of the contacts that InfectionFactor counts could infect.
  var makesContacts: Bool { contacts.bestChance > 0 && !isQuarantined }

  func contacts(on layer: Int) -> ClassContacts {
    let isHome = layer == contacts.rule.rule.layers.home
    return ClassContacts(
      of: contacts.who, on: layer, under: contacts.rule, in: grid,
      multiplier: isQuarantined && !isHome ? 0 : multiplier, checksState: contacts.checksState,
      heedsQuarantine: !isHome)
  }
}

/// The series of draws that one step uses.
struct StepDraws {
  typealias InTile = (contacts: TileDraws, travel: TileDraws, chance: TileDraws)

  private let contacts: Draws
  private let chance: Draws
  private let travel: Draws
  let bulk: Draws
  let source: Draws
  /// For any other route: `own.branch(sink.route)` is its alone, and a person's number keys theirs within it.
  let own: Draws

  init(at moment: Moment) {
    bulk = moment.draws(.bulk)
    source = moment.draws(.source)
    own = moment.draws(.route)
    contacts = moment.draws(.contacts)
    chance = moment.draws(.chance)
    travel = moment.draws(.travel)
  }

  @inline(__always)
  func narrowed(to numbering: Tiling.Numbering) -> InTile {
    (TileDraws(contacts, numbering), TileDraws(travel, numbering), TileDraws(chance, numbering))
  }
}
