import Epidemic

/// This table drives `set`, the flags, help, Tab completion and saved runs.
extension Setting {
  package static let all: [Setting] = [infectionFactor] + whatIf

  package static let infectionFactor: Setting = Setting(
    "infection-factor", "InfectionFactor", aliases: ["infectionfactor", "factor", "f"],
    \.infectionFactor,
    RuleChange.infectionFactor, .factor,
    "The most contacts that a sick person makes in a step, from 1 to 1,000.")

  package static let whatIf: [Setting] = [
    Setting(
      "neighbours", "Neighbours", aliases: ["neighbors"], \.neighbours, RuleChange.neighbours,
      .choice([("8", .eight), ("4", .four)]),
      "How many neighbours a person has. 4 leaves out the diagonals."),
    Setting(
      "contacts", "Contacts", \.contacts, RuleChange.contacts,
      .choice([("up-to", .upTo), ("at-least-one", .atLeastOne), ("exactly", .exactly)]),
      "Whether a sick person makes 0 to F contacts, 1 to F or exactly F, for factor F."),
    Setting(
      "targets", "Contacts go to", \.targets, RuleChange.targets,
      .choice([("healthy", .healthy), ("anyone", .anyone)]),
      "Whom contacts go to. With anyone, those that reach the sick or immune are wasted."),
    Setting(
      "chance", "Chance to infect", \.chance, RuleChange.chance, .chance,
      "The chance that a contact infects."),
    Setting(
      "travel", "Chance to travel", \.travel, RuleChange.travel, .chance,
      "The chance that a contact is anyone in the whole group instead of a neighbour."),
    Setting(
      "incubation", "Steps until sick", \.incubation, RuleChange.incubation, .steps,
      "Steps between catching it and being sick, up to 10,000, such as 2 or 2.5. The exposed do not spread."
    ),
    Setting(
      "sick-for", "Steps sick", \.sickFor, RuleChange.sickFor, .stepsOrForever(atLeast: 1),
      "Steps in which a sick person spreads before recovering or dying, from 1 to 10,000."),
    Setting(
      "fatality", "Chance to die", \.fatality, RuleChange.fatality, .chance,
      "The chance that an illness ends in death."),
    Setting(
      "immune-for", "Steps immune", \.immuneFor, RuleChange.immuneFor, .stepsOrForever(atLeast: 0),
      "Steps until the recovered are healthy again, up to 10,000. 0 is at once."),
    Setting(
      "durations", "Durations", \.durations, RuleChange.durations,
      .choice([("fixed", .fixed), ("random", .random)]),
      "With random, each duration is geometric with its setting as the mean, as in the textbook."),
    Setting(
      "isolate", "Chance to be found", \.isolate, RuleChange.isolate, .chance,
      "The chance, at the end of each step, that a sick person is found and spreads no more."),
    Setting(
      "capacity", "Hospital beds", \.capacity, { .capacity($0) }, .capacity,
      "How many sick the hospitals can take: a line on the chart, and a level for conditions. With 'for NAME' only those count."
    ).keepingWhomItIsFor,
    Setting(
      "r0", "R0", reading: { ($0.r0, $0.isR0Nominal) }, RuleChange.r0,
      ValueFormat.reproduction.perhapsFollowed(by: "nominal"),
      "Sets chance so that the contacts made x chance x sick-for is this. With 'nominal' after it, contacts count even if no one is there to meet."
    ),
    Setting(
      "mixing", "Who meets", \.mixing, RuleChange.mixing,
      .choice([("grid", .grid), ("well-mixed", .wellMixed)]),
      "well-mixed is short for contacts exactly, targets anyone and travel 100%; grid for their defaults."
    ),
    Setting(
      "disease", "Disease", reading: { ($0.disease, $0.disease != nil && $0.isR0Nominal) },
      RuleChange.disease,
      ValueFormat<Disease?>.choice([("none", nil)] + Disease.allCases.map { ($0.rawValue, $0) })
        .perhapsFollowed(by: "nominal"),
      "Short for a disease's typical settings, factor included, with a step as a day."),
    Setting(
      "away", "Chance to go away", \.away, RuleChange.away, .chanceOrOff,
      "The chance that a contact which travels leaves its subgroup. With off it goes to anyone, or by the meets table."
    ),
    Setting(
      "lifespan", "Steps of a life", \.lifespan, RuleChange.lifespan, .lifespan,
      "In each step everyone is replaced by a healthy newborn with the chance 1/STEPS, for up to 100,000."
    ),
    Setting(
      "seasons", "Swing of seasons", \.seasons, RuleChange.seasons, .share,
      "How far chance swings up and down over a year. It is highest at step 0."),
    Setting(
      "year", "Steps in a year", \.year, RuleChange.year,
      .wholeSteps(in: 1...Rule.longestLifespan, ladder: [12, 26, 52, 100, 365]),
      "The period of the seasons, up to 100,000."),
    Setting(
      "protected-for", "Steps vaccinated", \.protectedFor, RuleChange.protectedFor, .protection,
      "Steps until the vaccinated are healthy again, from 1 to 10,000."),
    Setting(
      "symptoms-after", "Steps unseen", \.symptomsAfter, RuleChange.symptomsAfter,
      .wholeSteps(in: 0...10_000),
      "isolate cannot find someone in their first STEPS steps of spreading."),
    Setting(
      "silent", "Silent cases", \.silent, RuleChange.silent, .chance,
      "The share of cases whom isolate never finds."),
    Setting(
      "trace", "Chance to trace", \.trace, RuleChange.trace, .chance,
      "When someone is found, the chance that each person whom they infected is traced, and so found too."
    ),
    Setting(
      "trace-delay", "Steps to trace", \.traceDelay, RuleChange.traceDelay,
      .wholeSteps(in: 0...10_000), "How much later they are traced."),
  ]
}
