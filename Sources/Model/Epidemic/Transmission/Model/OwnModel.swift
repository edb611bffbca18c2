/// What the lines `state`, `births`, `pool`, `vector` and `network` add to the settings.
package struct OwnModel: Hashable, Sendable {
  package enum Line: Hashable, Sendable {
    case state(StateLine)
    case births([Share])
    case stock(Stock)
    case layer(Layer)
    /// Drops the lines of one name, or with `nil` every line but the layers.
    case off(String?)
    case noLayer(String?)
  }

  package static let mostStates: Int = 16
  package static let mostStocks: Int = 4

  /// One for each name, in the order first given.
  package private(set) var states: [StateLine] = []
  /// What newborns are. With none they are healthy.
  package private(set) var births: [Share] = []
  package private(set) var stocks: [Stock] = []
  package private(set) var layers: [Layer] = []

  package var isEmpty: Bool { !changesTheDisease && layers.isEmpty }
  package var changesTheDisease: Bool { !(states.isEmpty && births.isEmpty && stocks.isEmpty) }
  /// What `on` can name.
  package var routeNames: [String] { stocks.map(\.name) + layers.map(\.name) }
  package var stateNames: [String] { states.filter { $0.look != nil }.map(\.name) }
  /// Each is a count.
  package var names: [String] { stateNames + stocks.map(\.name) }

  package var counts: [Metric] { names.map { .people([.tag($0)]) } }

  /// They give the same model again.
  package var lines: [Line] {
    states.map(Line.state) + (births.isEmpty ? [] : [.births(births)]) + stocks.map(Line.stock)
      + layers.map(Line.layer)
  }

  mutating func add(_ line: Line) {
    switch line {
    case .state(let new):
      if let known = states.firstIndex(where: { $0.name == new.name }) {
        states[known].merge(new)
      } else if new != StateLine(new.name) {
        states.append(new)
      }
    case .births(let shares): births = shares.map(\.name) == [Health.healthy.name] ? [] : shares
    case .stock(let new):
      let known = stocks.firstIndex { $0.name == new.name }
      if let known { stocks[known] = new } else { stocks.append(new) }
    case .off(let name?):
      states.removeAll { $0.name == name }
      stocks.removeAll { $0.name == name }
    case .off(nil): self = OwnModel(layers: layers)
    case .layer(let new):
      if let known = layers.number(of: new.name) { layers[known] = new } else { layers.append(new) }
    case .noLayer(let name): layers.removeAll { $0.name == name ?? $0.name }
    }
  }
}

/// So many of all who leave a state, are born, or are in a state in one step.
package struct Share: Hashable, Sendable {
  package let name: String
  package let chance: Chance

  package init(_ name: String, _ chance: Chance) {
    self.name = name
    self.chance = chance
  }
}

/// The traits that have been given to a state. For the rest it has those that the settings give its look.
package struct StateLine: Hashable, Sendable {
  package let name: String
  /// `nil` for a built-in state, and in a line that only adds to an earlier one.
  package var look: Health?
  /// In millionths.
  package var spreads: Int?
  package var catches: Int?
  /// A stay of `nil` is for ever.
  package var lasts: Thousandths??
  /// They add up to 100%.
  package var next: [Share]?
  package var each: [Share] = []
  package var sheds: [String] = []

  package init(_ name: String, is look: Health? = nil) {
    self.name = name
    self.look = look
  }

  /// The states that it leads to.
  package var destinations: [String] { ((next ?? []) + each).map(\.name) }

  fileprivate mutating func merge(_ new: StateLine) {
    look = new.look ?? look
    spreads = new.spreads ?? spreads
    catches = new.catches ?? catches
    lasts = new.lasts ?? lasts
    next = new.next ?? next
    each = each.filter { old in !new.each.contains { $0.name == old.name } } + new.each
    sheds += new.sheds.filter { !sheds.contains($0) }
  }
}

extension OwnModel.Line {
  /// The stay of a built-in state is a setting, so that there is only one of it.
  var parts: [RuleChange] {
    guard case .state(var line) = self, let stay = line.lasts else { return [.model(self)] }
    let setting: RuleChange? =
      switch Health(named: line.name) {
      case .exposed: stay.map { .assign(\.incubation, $0) }
      case .sick: .assign(\.sickFor, stay)
      case .recovered: .assign(\.immuneFor, stay)
      case .vaccinated: .assign(\.protectedFor, stay)
      case .healthy, .dead, nil: nil
      }
    guard let setting else { return [.model(self)] }
    line.lasts = nil
    return [setting] + (line == StateLine(line.name) ? [] : [.model(.state(line))])
  }
}
