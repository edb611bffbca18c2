import Epidemic

/// A state of the slow model, as the settings and the lines of a model describe it.
struct ReferenceState {
  var name: String
  let look: Health
  var catches = 0.0
  var spreads = 0.0
  var lasts: Thousandths?
  /// Where its stay leads, in shares of all who leave. `nil` is to death by `fatality`, and else to recovery.
  var next: [Share]? = []
  var each: [Share] = []
  var sheds: [String] = []

  var passesItOn: Bool { spreads > 0 || !sheds.isEmpty }

  /// The six built-in states, and then the model's own in the order given.
  static func all(under rule: Rule) -> [ReferenceState] {
    var states = Health.allCases.map { ReferenceState($0, under: rule) }
    for line in rule.model.states {
      var state = ReferenceState(line.look ?? Health(named: line.name)!, under: rule)
      state.name = line.name
      if let catches = line.catches { state.catches = Double(catches) / 1e6 }
      if let spreads = line.spreads { state.spreads = Double(spreads) / 1e6 }
      if let lasts = line.lasts { state.lasts = lasts }
      if let next = line.next { state.next = next }
      state.each = line.each.filter { $0.chance != .never }
      state.sheds = line.sheds
      if line.look == nil { states[state.look.rawValue] = state } else { states.append(state) }
    }
    return states
  }

  private init(_ look: Health, under rule: Rule) {
    name = look.name
    self.look = look
    next = [Share(look == .exposed ? "sick" : look == .dead ? "dead" : "healthy", .always)]
    switch look {
    case .healthy: catches = 1
    case .exposed: lasts = rule.incubation
    case .recovered: lasts = rule.immuneFor
    case .vaccinated: lasts = rule.protectedFor
    case .dead: break
    case .sick:
      spreads = 1
      lasts = rule.sickFor
      next = nil
    }
  }

  /// In continuous time a random stay ends at a rate, and needs no timer.
  func endingRate(under rule: Rule) -> Double {
    guard rule.time == .continuous, rule.durations == .random, let lasts, lasts > 0 else {
      return 0
    }
    return 1 / lasts.value
  }

  func leavingRate(under rule: Rule) -> Double {
    each.reduce(0) { $0 + $1.chance.value } + endingRate(under: rule)
  }

  /// The states that can come next, for anyone.
  func ways(under rule: Rule) -> [String] {
    let canSurvive =
      rule.fatality != .always
      || rule.scalings.contains { $0.trait == .fatality && $0.millionths < 1_000_000 }
    let ends =
      next?.filter { $0.chance != .never }.map(\.name)
      ?? (rule.fatality == .never ? [] : ["dead"]) + (canSurvive ? ["recovered"] : [])
    return each.map(\.name) + (lasts == nil ? [] : ends)
  }
}
