/// One state that a person can be in.
package struct State: Hashable, Sendable {
  /// A way out of a state, at the end of its stay.
  package struct Exit: Hashable, Sendable {
    package let to: String
    /// Among those who took no earlier exit.
    package let chance: Chance
    /// The setting that the chance is, and so what scales it.
    package let trait: Scaling.Trait?

    package init(to: String, chance: Chance = .always, trait: Scaling.Trait? = nil) {
      self.to = to
      self.chance = chance
      self.trait = trait
    }
  }

  package let name: String
  /// The built-in state as which it is counted and drawn.
  package let look: Health
  /// What the chance of a contact is multiplied by: for one with them, from 0 to 1, and for one of theirs.
  package let catches: Double
  package let spreads: Double
  /// The mean stay. `nil` is for ever.
  package let lasts: Thousandths?
  package let exits: [Exit]

  /// Whoever takes none of `exits` goes on to `next`.
  package init(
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
}

extension Rule {
  /// The table of states, as the settings fill it in. The first six rows are those of `Health`, in its order.
  /// A row's position keys its draws, so a new one goes last.
  private var stateRows: [State] {
    [
      State("healthy", is: .healthy, catches: 1),
      State("exposed", is: .exposed, lasts: incubation, then: "sick"),
      State(
        "sick", is: .sick, spreads: 1, lasts: sickFor,
        exits: [State.Exit(to: "dead", chance: fatality, trait: .fatality)],
        then: immuneFor == 0 ? "healthy" : "recovered"),
      State("recovered", is: .recovered, lasts: immuneFor, then: "healthy"),
      State("vaccinated", is: .vaccinated, lasts: protectedFor, then: "healthy"),
      State("dead", is: .dead),
    ]
  }

  package var stateTable: StateTable {
    var rows = stateRows
    for own in ownStates {
      let known = rows.firstIndex { $0.name == own.name }
      if let known { rows[known] = own } else { rows.append(own) }
    }
    return StateTable(rows, under: self)
  }
}

/// Every state of a rule, and what follows from them. Both engines, `r0` and R read nothing else of
/// the course of an illness. A state's number is its position.
package struct StateTable: Sendable {
  package struct Exit: Sendable, BitwiseCopyable {
    package let to: Int
    package let chance: Chance
    package let trait: Scaling.Trait?
  }

  package let rows: [State]
  /// By state, without those that no one takes.
  package let exits: [[Exit]]
  /// The state that a contact puts someone in.
  package let caught: Int
  let stays: [StateDuration?]
  /// Those that a case can come to.
  private var reached: Set<Int> = []
  /// Whether people can catch it again and again, so that an outbreak need never end.
  private(set) var canGoOnForever: Bool = false

  fileprivate init(_ rows: [State], under rule: Rule) {
    func number(of name: String) -> Int {
      guard let found = rows.firstIndex(where: { $0.name == name }) else {
        preconditionFailure("A state leads to \(name), which has no row.")
      }
      return found
    }
    self.rows = rows
    exits = rows.map { row in
      row.exits.filter { $0.chance != .never }.map {
        Exit(to: number(of: $0.to), chance: $0.chance, trait: $0.trait)
      }
    }
    caught = (rows[Health.exposed.rawValue].lasts == 0 ? Health.sick : .exposed).rawValue
    stays = rows.map { row in
      row.lasts.map { StateDuration(mean: $0, isRandom: rule.durations == .random) }
    }

    var waiting = [caught, Health.sick.rawValue]
    while let state = waiting.popLast() {
      guard reached.insert(state).inserted, rows[state].lasts != nil else { continue }
      for exit in exits[state] {
        waiting.append(exit.to)
        let isLessForSome = rule.scalings.contains {
          $0.trait == exit.trait && $0.millionths < Scaling.unit
        }
        if exit.chance == .always, !isLessForSome { break }
      }
    }
    canGoOnForever =
      reached.contains {
        rows[$0].catches > 0 || rows[$0].look == .recovered && !rule.replacingVariants.isEmpty
      }
      || rule.lifespan != nil || rows[Health.vaccinated.rawValue].lasts != nil
  }

  /// The rows after the first six.
  package var own: ArraySlice<State> { rows.dropFirst(Health.allCases.count) }

  /// Those that the rule alone can put people in.
  var looks: Set<Health> { Set(reached.map { rows[$0].look } + [.healthy]) }

  var longestStay: Int { stays.compactMap { $0?.longest }.max() ?? 0 }

  /// Whether the sick spread it, all alike, and no one else does.
  var spreadsPlainly: Bool { rows.allSatisfy { $0.spreads == ($0.look == .sick ? 1 : 0) } }

  /// Whether the plain healthy catch it, and no one else does.
  var catchesPlainly: Bool {
    rows[0].catches == 1 && rows.dropFirst().allSatisfy { $0.catches == 0 && $0.look != .healthy }
  }

  var anyStayVaries: Bool { stays.contains { $0?.varies == true } }

  /// Whether people who enter a state together can part ways.
  var divides: Bool { anyStayVaries || exits.contains { $0.count > 1 } }

  /// The mean steps in which a case spreads, and the same with each counted at its `spreads`. `nil` if that may never end.
  package var spreading: (steps: Double, weighted: Double)? {
    var total = (steps: 0.0, weighted: 0.0)
    var shares = rows.indices.map { $0 == caught ? 1.0 : 0 }
    for _ in 0..<1_000 {
      guard shares.contains(where: { $0 > 1e-12 }) else { break }
      var next = rows.map { _ in 0.0 }
      for (state, row) in rows.enumerated() where shares[state] > 0 && row.catches == 0 {
        guard let steps = row.lasts?.value else {
          if row.spreads > 0 { return nil }
          continue
        }
        total.steps += row.spreads > 0 ? shares[state] * steps : 0
        total.weighted += shares[state] * steps * row.spreads
        var left = shares[state]
        for exit in exits[state] {
          next[exit.to] += left * exit.chance.value
          left *= 1 - exit.chance.value
        }
      }
      shares = next
    }
    return total
  }
}
