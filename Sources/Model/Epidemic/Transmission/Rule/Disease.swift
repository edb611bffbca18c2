/// Typical settings for a real disease, with a step as a day. docs/model.md has the sources.
package enum Disease: String, CaseIterable, Sendable {
  case flu, covid, measles, smallpox

  /// In an order in which each can be set by itself, whatever the rule was.
  package func settings(isNominal: Bool = false) -> [RuleChange] {
    let (r0, incubation, sickFor, deathsInAMillion): (Int, Int, Int, Int) =
      switch self {
      case .flu: (1_300, 1_400, 3_000, 1_000)
      case .covid: (2_800, 3_000, 5_000, 7_000)
      case .measles: (15_000, 10_000, 8_000, 2_000)
      case .smallpox: (5_000, 15_000, 8_000, 300_000)
      }
    return [
      .r0(nil), .assign(\.infectionFactor, 10),
      .assign(\.incubation, Thousandths(count: incubation)),
      .assign(\.sickFor, Thousandths(count: sickFor)),
      .assign(\.fatality, Chance(billionths: deathsInAMillion * 1_000)),
      .assign(\.immuneFor, nil), .r0(Thousandths(count: r0), isNominal: isNominal),
    ]
  }
}
