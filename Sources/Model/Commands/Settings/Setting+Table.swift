import Epidemic

/// This table drives `set`, the flags, help, Tab completion and saved runs.
extension Setting {
  package static let all: [Setting] = [infectionFactor] + whatIf

  package static let infectionFactor: Setting = Setting(
    "infection-factor", "InfectionFactor", aliases: ["infectionfactor", "factor", "f"],
    \.infectionFactor, .factor,
    "The most contacts that a sick person makes in a step, from 1 to 1,000.")

  package static let whatIf: [Setting] = [
    Setting(
      "neighbours", "Neighbours", aliases: ["neighbors"], \.neighbours,
      .choice([("8", .eight), ("4", .four)]),
      "How many neighbours a person has. 4 leaves out the diagonals."),
    Setting(
      "contacts", "Contacts", \.contacts,
      .choice([("up-to", .upTo), ("at-least-one", .atLeastOne), ("exactly", .exactly)]),
      "Whether a sick person makes 0 to F contacts, 1 to F or exactly F, for factor F."),
    Setting(
      "targets", "Contacts go to", \.targets,
      .choice([("healthy", .healthy), ("anyone", .anyone)]),
      "Whom contacts go to. With anyone, those that reach the sick or immune are wasted."),
    Setting("chance", "Chance to infect", \.chance, .chance, "The chance that a contact infects."),
    Setting(
      "travel", "Chance to travel", \.travel, .chance,
      "The chance that a contact is anyone in the whole group instead of a neighbour."),
    Setting(
      "incubation", "Steps until sick", \.incubation, .steps,
      "Steps between catching it and being sick, up to 10,000, such as 2 or 2.5. The exposed do not spread."
    ),
    Setting(
      "sick-for", "Steps sick", \.sickFor, .stepsOrForever(atLeast: 1),
      "Steps in which a sick person spreads before recovering or dying, from 1 to 10,000."),
    Setting(
      "fatality", "Chance to die", \.fatality, .chance,
      "The chance that an illness ends in death."),
    Setting(
      "immune-for", "Steps immune", \.immuneFor, .stepsOrForever(atLeast: 0),
      "Steps until the recovered are healthy again, up to 10,000. 0 is at once."),
    Setting(
      "durations", "Durations", \.durations, .choice([("fixed", .fixed), ("random", .random)]),
      "With random, each duration is geometric with its setting as the mean, as in the textbook."),
    Setting(
      "time", "Time", \.time, .choice([("steps", .steps), ("continuous", .continuous)]),
      "With continuous, things happen between steps, as in the textbook: a chance in each step is a rate, and a random stay is exponential. It is how a run starts."
    ),
    Setting(
      "isolate", "Chance to be found", \.isolate, .chance,
      "The chance, at the end of each step, that a sick person is found and spreads no more."),
    Setting(
      "capacity", "Hospital beds", reading: { $0.capacity }, { .capacity($0) }, .capacity,
      "How many sick the hospitals can take: a line on the chart, and a level for conditions. With 'for NAME' only those count.",
      note: { $0.rule.capacityFor.map { "Its line is drawn with 'chart sick in \($0)'." } }
    )
    .keepingWhomItIsFor,
    Setting(
      "r0", "R0", reading: { ($0.r0, $0.isR0Nominal) }, RuleChange.r0,
      ValueFormat.reproduction.perhapsFollowed(by: "nominal"),
      "Sets chance so that one case among the healthy causes this many, by every state and route. With 'nominal' after it, contacts count even if no one is there to meet, and births do not."
    ),
    Setting(
      "mixing", "Who meets", reading: { $0.mixing }, RuleChange.mixing,
      .choice([("grid", .grid), ("well-mixed", .wellMixed)]),
      "well-mixed is short for contacts exactly, targets anyone and travel 100%; grid for their defaults, which on a network leave only its links."
    ),
    Setting(
      "disease", "Disease", reading: { ($0.disease, $0.disease != nil && $0.isR0Nominal) },
      RuleChange.disease,
      ValueFormat<Disease?>.choice([("none", nil)] + Disease.allCases.map { ($0.rawValue, $0) })
        .perhapsFollowed(by: "nominal"),
      "Short for a disease's typical settings, factor included, with a step as a day."),
    Setting(
      "away", "Chance to go away", \.away, ValueFormat.chance.or("off", isHighest: false),
      "The chance that a contact which travels leaves its subgroup. With off it goes to anyone, or by the meets table."
    ) { status in
      guard status.rule.away != nil else { return nil }
      if status.layout.boxes == nil { return "It is for subgroups: try 'subgroups 4'." }
      return status.rule.travel == .never ? Rule.travelAdvice : nil
    },
    Setting(
      "lifespan", "Steps of a life", \.lifespan,
      ValueFormat.wholeSteps(
        in: 1...Rule.longestLifespan,
        ladder: [20, 50, 100, 200, 500, 1_000, 5_000, 18_250, 29_200],
        or: ", or 'forever'"
      ).or("forever", isHighest: true),
      "In each step everyone is replaced by a healthy newborn with the chance 1/STEPS, for up to 100,000."
    ),
    Setting(
      "seasons", "Swing of seasons", \.seasons, .share,
      "How far chance swings up and down over a year. It is highest at step 0."),
    Setting(
      "year", "Steps in a year", \.year,
      .wholeSteps(in: 1...Rule.longestLifespan, ladder: [12, 26, 52, 100, 365]),
      "The period of the seasons, up to 100,000."),
    Setting(
      "protected-for", "Steps vaccinated", \.protectedFor,
      .stepsOrForever(atLeast: 1, climbingTo: 1_000),
      "Steps until the vaccinated are healthy again, from 1 to 10,000."),
    Setting(
      "symptoms-after", "Steps unseen", \.symptomsAfter, .wholeSteps(in: 0...10_000),
      "isolate cannot find someone in their first STEPS steps of spreading."
    ) { $0.rule.symptomsAfter > 0 ? needsIsolate($0) : nil },
    Setting(
      "silent", "Silent cases", \.silent, .chance,
      "The share of cases whom isolate never finds.", note: needsIsolate),
    Setting(
      "trace", "Chance to trace", \.trace, .chance,
      "When someone is found, the chance that each person whom they infected is traced, and so found too.",
      note: needsIsolate
    ),
    Setting(
      "trace-delay", "Steps to trace", \.traceDelay,
      .wholeSteps(in: 0...10_000), "How much later they are traced."),
  ]

  private static func needsIsolate(_ status: Status) -> String? {
    status.rule.isolate == .never ? "No one is found yet: try 'set isolate 30%'." : nil
  }
}
