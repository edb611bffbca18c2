import Epidemic

/// Why a model cannot run yet.
package struct ModelProblem: Sendable {
  /// The name whose line is to blame.
  package let name: String
  package let refusal: Refusal
}

extension OwnModel {
  /// The built-in ones, and then its own.
  var allStateNames: [String] { Health.allCases.map(\.name) + stateNames }

  /// Refuses a line that cannot follow those so far. What a later line can mend is left to `problem`.
  package func check(adding line: Line) throws(Refusal) {
    switch line {
    case .state(let new):
      try checkIsNo(stocks.first { $0.name == new.name }?.kind.rawValue, new.name)
      let isKnown = allStateNames.contains(new.name)
      guard isKnown || new.look != nil else {
        let advice = "Say what it counts as: 'state \(new.name) is sick: ...'."
        throw Refusal(new.name, isNot: "a state yet", among: allStateNames, otherwise: advice)
      }
      guard isKnown || stateNames.count < Self.mostStates else {
        throw Refusal(
          "A model has at most \(Self.mostStates) states of its own. Join some, or drop one: 'state NAME off'."
        )
      }
      guard !new.each.contains(where: { $0.name == new.name }) else {
        throw Refusal("'each' leads from \(new.name) to itself. Name another state.")
      }
    case .layer(let new):
      try checkIsNo(stocks.first { $0.name == new.name }?.kind.rawValue, new.name)
      guard layers.count(where: { $0.name != new.name }) < Network.mostLayers else {
        throw Refusal(
          "A network has at most \(Network.mostLayers) layers. Drop one: 'network NAME off'.")
      }
    case .noLayer(let name): try name.map(checkIsLayer)
    case .stock(let new):
      try checkIsNo(layers.number(of: new.name).map { _ in "layer" }, new.name)
      try checkIsNo(stateNames.contains(new.name) ? "state" : nil, new.name)
      guard stocks.count(where: { $0.name != new.name }) < Self.mostStocks else {
        throw Refusal(
          "A model has at most \(Self.mostStocks) pools and vectors. Drop one: 'pool NAME off'.")
      }
    case .off(let name?) where !names.contains(name) && !states.contains { $0.name == name }:
      throw Refusal("No line is about \(name.quoted). 'model' lists them.")
    case .births, .off: break
    }
  }

  func checkIsLayer(_ name: String) throws(Refusal) {
    guard layers.number(of: name) == nil else { return }
    throw Refusal(
      name, isNot: "a layer", among: layers.map(\.name),
      otherwise: "Add one, as in 'network home households 4'.")
  }

  /// Refuses an area that follows links which there are not.
  package func checkLinks(of areas: [Area]) throws(Refusal) {
    for area in areas.flatMap(\.parts) {
      switch area {
      case .hubs where layers.isEmpty, .friends where layers.isEmpty:
        throw Refusal("\(area.text.quoted) needs a network, such as 'network hubs'.")
      default: try area.layer.map(checkIsLayer)
      }
    }
  }

  private func checkIsNo(_ role: String?, _ name: String) throws(Refusal) {
    if let role { throw Refusal("\(name.quoted) is a \(role) already. Use another name.") }
  }
}

extension Rule {
  package var needsModel: Bool { !model.isEmpty || !routeScalings.isEmpty || !routeChances.isEmpty }

  /// What no further line could mend, but by taking an earlier one back.
  package var modelFault: ModelProblem? {
    for layer in layers
    where groupSize > Network.mostPeople
      || layer.meanLinks(among: groupSize).own > Double(groupSize) - 0.999
    {
      return problem(
        layer.name,
        "\(("network " + layer.text).quoted) cannot be made among \(groupSize.people). A network needs more people than each has links, up to a billion. Change GroupSize, or the layer."
      )
    }
    for line in model.states {
      let total = line.each.reduce(0) { $0 + $1.chance.billionths }
      guard total > Chance.scale else { continue }
      return problem(
        line.name,
        "The shares of 'each' in \(line.name) add up to \(total.decimal(places: 7))%. Lower them to 100% in all."
      )
    }
    let loop = model.isEmpty ? [] : stateTable.emptyLoop
    return loop.last.map {
      problem(
        $0,
        "People would go round \(loop.listed(joinedBy: "and")) for ever, in no time. Give one of them 'lasts 1' or more."
      )
    }
  }

  /// What keeps a run from its first step. `moved` names the states that people are moved to, and with
  /// `nil` any state may be.
  package func modelProblem(moved: Set<String>?) -> ModelProblem? {
    guard needsModel else { return nil }
    let states = model.allStateNames
    let pools = model.stocks.filter { $0.kind == .pool }.map(\.name)
    let births = model.births.map(\.name)
    func unknown(_ name: String, _ kind: String, among known: [String], _ fix: String)
      -> ModelProblem
    {
      ModelProblem(name: name, refusal: Refusal(name, isNot: kind, among: known, otherwise: fix))
    }
    let destinations = model.states.flatMap(\.destinations) + births
    if let name = destinations.first(where: { !states.contains($0) }) {
      return unknown(name, "a state", among: states, "Add a line such as 'state \(name) is sick'.")
    }
    if let name = model.states.flatMap(\.sheds).first(where: { !pools.contains($0) }) {
      return unknown(name, "a pool", among: pools, "Add 'pool \(name): spreads x0.1, lasts 30'.")
    }
    if let dead = model.states.first(where: { $0.name == Health.dead.name }),
      (dead.lasts ?? nil) != nil, dead.next == nil
    {
      return problem(
        dead.name,
        "The dead have nowhere to go when 'lasts' ends. Add 'then NAME', or make a state such as 'state funeral is dead: spreads x2, lasts 2'."
      )
    }
    if let name = Set(routeScalings.keys).subtracting(model.routeNames).min() {
      let fix = "Add one, or 'set chance x1 on \(name)'."
      return unknown(name, "a pool, a vector or a layer", among: model.routeNames, fix)
    }
    if let name = Set(routeChances.keys).subtracting(layers.map(\.name)).min() {
      return unknown(name, "a layer", among: layers.map(\.name), "Add it with 'network'.")
    }
    guard let moved, modelFault == nil else { return modelFault }
    var reached = Set(Health.allCases.map(\.name) + births).union(moved)
    for _ in model.states {
      reached.formUnion(model.states.filter { reached.contains($0.name) }.flatMap(\.destinations))
    }
    if let name = states.first(where: { !reached.contains($0) }) {
      return problem(
        name,
        "Nothing leads to \(name.quoted). Name it after another state's 'then' or 'each', or in 'births', or 'move' people to it."
      )
    }
    return pools.first { !model.states.flatMap(\.sheds).contains($0) }.map {
      problem($0, "Nothing is shed into \($0.quoted). Add 'state sick: sheds \($0)'.")
    }
  }

  /// Of what is set, and yet cannot act under the model.
  package var modelWarnings: [String] {
    guard !model.isEmpty else { return [] }
    let table = stateTable
    let isIdle = fatality != .never && !table.exits.joined().contains { $0.trait == .fatality }
    let endless = model.states.filter { line in
      line.next != nil && table.rows.contains { $0.name == line.name && $0.lasts == nil }
    }
    return [
      isIdle
        ? "fatality changes nothing, since 'then' says where the sick go. Give dead its share there."
        : nil,
      model.births.isEmpty || lifespan != nil
        ? nil : "No one is born yet: try 'set lifespan 1000'.",
      endless.first.map {
        "\($0.name.quoted) lasts for ever, so its 'then' never comes. Give it 'lasts 5'."
      },
    ].compactMap { $0 }
  }

  private func problem(_ name: String, _ text: String) -> ModelProblem {
    ModelProblem(name: name, refusal: Refusal(text))
  }
}
