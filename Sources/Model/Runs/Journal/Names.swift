import Epidemic

/// What each name in a run stands for. Tags, subgroups, variants and the model's states and stocks share their
/// names, and each is an area. A name that has only been scaled becomes whichever comes first.
package struct Names: Equatable, Sendable {
  package enum Role: String, Sendable { case subgroup, variant, tag, state, pool, vector }

  package private(set) var subgroups: Subgroups?
  package private(set) var model: OwnModel = Rule().model
  private var inRule: Set<String> = []
  /// How many events give or take each name as a tag, start it as a variant, set something for it, and
  /// have it in an area.
  private var given: [String: Int] = [:]
  private var started: [String: Int] = [:]
  private var scaled: [String: Int] = [:]
  private var mentioned: [String: Int] = [:]
  /// How many move people to each state.
  private var moved: [String: Int] = [:]

  package init() {}

  /// Takes in those that a run starts with.
  package mutating func start(under rule: Rule, among subgroups: Subgroups?) {
    self.subgroups = subgroups
    model = rule.model
    inRule = rule.names
  }

  /// With `times: -1`, takes an event out again.
  package mutating func add(_ event: Journal.Event, times change: Int = 1) {
    given.tally(event.edit?.treatment.tagName, times: change)
    started.tally(event.edit?.variant, times: change)
    moved.tally(event.edit?.treatment.destination, times: change)
    if event.change != nil { scaled.tally(event.ownTag, times: change) }
    for name in event.areas.lazy.flatMap(\.tagNames) { mentioned.tally(name, times: change) }
  }

  package func role(of name: String) -> Role? {
    if subgroups?.index(of: name) != nil { return .subgroup }
    if started[name] != nil || name == Variants.original { return .variant }
    if given[name] != nil { return .tag }
    if let stock = model.stocks.first(where: { $0.name == name }) {
      return Role(rawValue: stock.kind.rawValue)
    }
    return model.stateNames.contains(name) ? .state : nil
  }

  /// Whether it is no tag, and cannot become one.
  package func isTaken(_ name: String) -> Bool { ![nil, .tag].contains(role(of: name)) }

  /// Those that are given, or that something is set for.
  package var tags: Set<String> { inRule.union(declared).filter { !isTaken($0) } }
  /// Those that events have started.
  package var variants: Set<String> { Set(started.keys) }
  /// The states that events move people to.
  package var destinations: Set<String> { Set(moved.keys) }
  /// Those that events bring in.
  package var declared: Set<String> { Set([given, started, scaled].flatMap(\.keys)) }
  /// Those that are left only in areas, since what brought them in has been dropped.
  package var orphans: Set<String> { Set(mentioned.keys).subtracting(all) }
  package var all: Set<String> {
    declared.union(inRule).union(model.names + (subgroups?.names ?? []) + [Variants.original])
  }
}

extension Dictionary where Value == Int {
  /// A key whose count comes to 0 is dropped.
  mutating func tally(_ key: Key?, times change: Int) {
    guard let key else { return }
    let total = self[key, default: 0] + change
    self[key] = total == 0 ? nil : total
  }
}
