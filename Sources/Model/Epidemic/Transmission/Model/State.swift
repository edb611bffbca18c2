/// One state that a person can be in.
package struct State: Hashable, Sendable {
  /// A way out of a state, at the end of its stay.
  package struct Exit: Hashable, Sendable {
    package let to: String
    /// Among those who took no earlier exit.
    package var chance: Chance = .always
    /// The setting that the chance is, and so what scales it.
    package var trait: Scaling.Trait? = nil
  }

  package private(set) var name: String
  /// The built-in state as which it is counted and drawn.
  package let look: Health
  /// What the chance of a contact is multiplied by: for one with them, and for one of theirs.
  package private(set) var catches: Double
  package private(set) var spreads: Double
  /// The mean stay. `nil` is for ever.
  package private(set) var lasts: Thousandths?
  /// The plain healthy have no stay, and theirs say what newborns are.
  package fileprivate(set) var exits: [Exit]
  /// The ways out in every step.
  package private(set) var each: [Share] = []
  package private(set) var sheds: [String] = []

  /// Whoever takes none of `exits` goes on to `next`.
  init(
    _ name: String, is look: Health, catches: Double = 0, spreads: Double = 0,
    lasts: Thousandths? = nil, exits: [Exit] = [], then next: String? = nil
  ) {
    self.name = name
    self.look = look
    self.catches = catches
    self.spreads = spreads
    self.lasts = lasts
    self.exits = exits + (next.map { [Exit(to: $0)] } ?? [])
  }

  fileprivate func following(_ line: StateLine) -> State {
    var state = self
    state.name = line.name
    if let value = line.catches { state.catches = Double(value) / Double(Scaling.unit) }
    if let value = line.spreads { state.spreads = Double(value) / Double(Scaling.unit) }
    state.lasts = line.lasts ?? lasts
    state.exits = line.next.map(Self.exits) ?? exits
    if state.exits.isEmpty, line.name != name { state.exits = [Exit(to: name)] }
    state.each = line.each
    state.sheds = line.sheds
    return state
  }

  fileprivate static func exits(_ shares: [Share]) -> [Exit] {
    var left = Chance.scale
    return shares.map { share in
      let billionths = share.chance.billionths
      defer { left -= billionths }
      let among = billionths >= left ? Chance.scale : (billionths * Chance.scale + left / 2) / left
      return Exit(to: share.name, chance: Chance(billionths: billionths == 0 ? 0 : among))
    }
  }
}

extension Rule {
  /// The table of states, as the settings fill it in. The first six rows are those of `Health`, in its order.
  /// A row's position keys its draws, so a new one goes last.
  private var stateRows: [State] {
    let skipsRecovery = immuneFor == 0 && !model.states.contains { $0.name == "recovered" }
    return [
      State("healthy", is: .healthy, catches: 1),
      State("exposed", is: .exposed, lasts: incubation, then: "sick"),
      State(
        "sick", is: .sick, spreads: 1, lasts: sickFor,
        exits: [State.Exit(to: "dead", chance: fatality, trait: .fatality)],
        then: skipsRecovery ? "healthy" : "recovered"),
      State("recovered", is: .recovered, lasts: immuneFor, then: "healthy"),
      State("vaccinated", is: .vaccinated, lasts: protectedFor, then: "healthy"),
      State("dead", is: .dead),
    ]
  }

  package var stateTable: StateTable {
    let plain = stateRows
    var rows = plain
    for line in model.states {
      if let look = line.look {
        rows.append(plain[look.rawValue].following(line))
      } else if let number = plain.firstIndex(where: { $0.name == line.name }) {
        rows[number] = plain[number].following(line)
      }
    }
    rows[Health.healthy.rawValue].exits = State.exits(model.births)
    return StateTable(rows, under: self)
  }
}
