import Epidemic
import Runs

extension Rule {
  package static let travelAdvice: String =
    "It is for contacts that travel: try 'set mixing well-mixed'."
  package static let gridAdvice: String =
    "On a grid R stays below that: the healthy nearby run out. Try 'set mixing well-mixed'."

  /// Where seasons or scalings ask for a chance over 100%, which is then all that a contact has.
  package var capWarning: String? {
    guard time == .steps else { return nil }
    let table = model.isEmpty ? nil : stateTable
    let unit = Double(Scaling.unit)
    let highest = [Scaling.Trait.chance, .susceptibility].map { trait in
      scalings.filter { $0.trait == trait }.map { Double($0.millionths) / unit }.reduce(1, max)
    }
    let pair: Double = pairScalings.values.map { Double($0) / unit }.reduce(1, max)
    let most: Double =
      chance.value * (1 + seasons.value) * Double(chanceMultiplier) / unit * pair * highest[0]
      * highest[1] * (table.map { $0.mostSpreading * $0.mostCatching } ?? 1)
    if most > 1 + 1e-9 {
      return
        "Scaled, the chance to infect reaches \(Int((most * 100).rounded(.up)).grouped)%, and is capped at 100%. Lower chance, and raise infection-factor to match."
    }
    return scalings.first {
      ![.chance, .susceptibility, .infectionFactor].contains($0.trait)
        && unscaled($0.trait) * Double($0.millionths) / unit > Double(Chance.scale)
    }
    .map { "For \($0.tag), \($0.trait.rawValue) comes to over 100%, and is capped there." }
  }

  /// Refuses settings that are each allowed, but not together. `exempt` says which names are no tags.
  package func check(exempt: (String) -> Bool = { _ in false }) throws(Refusal) {
    try Names.checkRoom(for: Set(scalings.map(\.tag)).filter { !exempt($0) })
    if let fault = modelFault { throw fault.refusal }
    guard let r0, chanceForR0 == nil else { return }
    let table = stateTable
    guard let course = CaseSteps(in: table, under: self, births: !isR0Nominal) else {
      throw Refusal(
        "r0 needs an illness that ends. Give sick-for too, as in 'set sick-for 5', or 'set r0 off'."
      )
    }
    guard layers.isEmpty else {
      throw Refusal(
        "No chance gives r0 \(r0.text) on this network. Change r0, the links, sick-for or a layer's own chance, or 'set r0 off'."
      )
    }
    func reached(at chance: Double) -> Thousandths {
      let cases = r0Parts(of: course, in: table, atChance: chance).reduce(0) { $0 + $1.cases }
      return Thousandths(count: Int(min(cases, 1e12) * 1_000))
    }
    guard
      model.isEmpty
        || reached(at: 0) != reached(at: highestChance(in: table)) && reached(at: 0) <= r0
    else {
      throw Refusal(
        "r0 works by setting chance, and with none R0 is \(reached(at: 0).text). Change the model's own numbers, or 'set r0 off'."
      )
    }
    let most = reached(at: highestChance(in: table))
    throw Refusal(
      "r0 \(r0.text) needs a chance over 100%: these settings reach \(most.text) at most. "
        + "Raise infection-factor or sick-for, or lower r0.")
  }
}

extension Thousandths {
  package var text: String { count.decimal(places: 3) }
}

extension Status {
  /// The R0 in force, where that is not what `r0` says.
  package var otherR0: String? {
    guard let r0InForce, let r0 = rule.r0, abs(r0InForce - r0.value) > 0.005 * max(1, r0.value)
    else { return nil }
    return Int((r0InForce * 100).rounded()).decimal(places: 2)
  }

  /// Lines that give its settings, with that R0 in the one for `r0`.
  package func withR0InForce(_ settings: [String]) -> [String] {
    guard let otherR0 else { return settings }
    return settings.map { $0.hasPrefix("r0 ") ? "\($0), in force \(otherR0)" : $0 }
  }
}
