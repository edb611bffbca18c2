import Epidemic

/// For the settings that tests change most. Any other is `.assign(\.name, value)`.
extension RuleChange {
  package static func infectionFactor(_ value: Int) -> Self { .assign(\.infectionFactor, value) }
  package static func neighbours(_ value: Rule.Neighbours) -> Self { .assign(\.neighbours, value) }
  package static func contacts(_ value: Rule.Contacts) -> Self { .assign(\.contacts, value) }
  package static func targets(_ value: Rule.Targets) -> Self { .assign(\.targets, value) }
  package static func chance(_ value: Chance) -> Self { .assign(\.chance, value) }
  package static func travel(_ value: Chance) -> Self { .assign(\.travel, value) }
  package static func incubation(_ value: Thousandths) -> Self { .assign(\.incubation, value) }
  package static func sickFor(_ value: Thousandths?) -> Self { .assign(\.sickFor, value) }
  package static func fatality(_ value: Chance) -> Self { .assign(\.fatality, value) }
  package static func immuneFor(_ value: Thousandths?) -> Self { .assign(\.immuneFor, value) }
  package static func durations(_ value: Rule.Durations) -> Self { .assign(\.durations, value) }
  package static func isolate(_ value: Chance) -> Self { .assign(\.isolate, value) }
  package static func away(_ value: Chance?) -> Self { .assign(\.away, value) }
  package static func meets(_ value: MeetsTable?) -> Self { .assign(\.meets, value) }
  package static func chanceMultiplier(_ value: Int) -> Self { .assign(\.chanceMultiplier, value) }
  package static func lifespan(_ value: Int?) -> Self { .assign(\.lifespan, value) }
  package static func seasons(_ value: Chance) -> Self { .assign(\.seasons, value) }
  package static func year(_ value: Int) -> Self { .assign(\.year, value) }
  package static func protectedFor(_ value: Thousandths?) -> Self { .assign(\.protectedFor, value) }
  package static func symptomsAfter(_ value: Int) -> Self { .assign(\.symptomsAfter, value) }
  package static func silent(_ value: Chance) -> Self { .assign(\.silent, value) }
  package static func trace(_ value: Chance) -> Self { .assign(\.trace, value) }
  package static func traceDelay(_ value: Int) -> Self { .assign(\.traceDelay, value) }
}
