import Epidemic

/// Words that are not commands, yet that people type or ask about.
enum Glossary {
  /// What `help` says of a term. A key here lists the words for one thing.
  static let terms: KeyValuePairs<String, [String]> = [
    "si sis sir sirs seir": [
      "The classic models are settings.", "SI    the defaults: the sick stay sick",
      "SIS   set sick-for 5; set immune-for 0", "SIR   set sick-for 5",
      "SIRS  set sick-for 5; set immune-for 20", "SEIR  set incubation 2; set sick-for 5",
      "For the book's numbers add 'set durations random; set time continuous'. 'help state' has other models.",
    ],
    "r rt reproduction": [
      "R is how many cases one sick person causes over a whole illness, from the state now "
        + "where everyone mixes, and else at the rate of the last four steps. Above 1 an outbreak grows. It needs an illness that ends: 'set sick-for 5'."
    ],
    "states healthy exposed sick recovered vaccinated dead": [
      "The healthy can catch it. The exposed have, and are sick after 'incubation'. The sick "
        + "spread it for 'sick-for' steps, and then are dead, by 'fatality', or recovered and "
        + "immune for 'immune-for' steps. The vaccinated never catch it."
    ],
    "conditions condition until count": [
      "A condition is COUNT OP LEVEL, as in 'sick > 200' or 'dead in elderly >= 1%'. A count is an "
        + "area with no random, or any key of 'status' from healthy on, such as total_cases or r. OP is >, >=, < or <=. A level is a "
        + "number, a share of the whole group, or capacity."
    ],
    "tags susceptibility for": [
      "'tag masked random 50%' names some people. 'set SETTING xM for masked' then multiplies a "
        + "setting for them, by 0 to 1,000. 'highlight masked' shows who they are."
    ] + Scaling.Trait.allCases.map { "\($0.rawValue): \($0.meaning)" },
    "between from others": [
      "'set chance x0.1 from north to south' scales the contacts of one subgroup with another, and 'between north and south' both ways. "
        + "Either may be 'others'. 'between children and children' closes the schools. 'set chance x0.5' alone scales everyone's."
    ],
    "variants variant escape as original": [
      "'infect random 5 as delta' starts a variant, which passes with the infection. Its name is an area, and 'set chance x1.5 for delta' scales it. "
        + "With 'set escape 40% for delta' it also infects the vaccinated and those of the recovered who have not had it, at that share of the chance."
    ],
    "isolated isolation": [
      "With 'set isolate 20%' the sick are found. The isolated still count as sick, and spread no more."
    ],
    "seed": ["A seed gives one outbreak. 'reset 42' and 'rerun 42' choose it, and so does --seed."],
    "group-size groupsize n": ["GroupSize is set on the parameter screen. 'back' goes there."],
    "lesson": ["'examples' lists the lessons, and 'play NAME' opens one."],
    "keys": Manual.keys.map(\.line),
    "mouse": Manual.mouse.map(\.line),
  ]

  /// What to try instead of a word that is not a command.
  private static let wishes: KeyValuePairs<String, String> = [
    "run go continue simulate":
      "'resume' starts the clock, 'finish' runs to the end, and 'play FILE' opens a scenario.",
    "if lockdown plan":
      "A plan acts by itself: 'once sick > 200: set chance 3%'. See 'play lockdown'.",
    "mask masks":
      "Try 'tag masked random 50%', and then 'set chance x0.5 for masked'. See 'play masks'.",
    "town towns ages country world groups subgroup":
      "Try 'subgroups north=50% south=50%', or 'subgroups world'. See 'play towns'.",
    "birth": "'set lifespan 1000' replaces people with healthy newborns. See 'play cycles'.",
    "tree cases":
      "'view tree' draws who infected whom, and 'export cases.csv what=cases' lists them.",
    "variant mutate": "'infect random 5 as delta' starts a variant. See 'play variant'.",
    "isolate": "'set isolate 20%' finds and isolates the sick.",
    "hospital hospitals beds": "'set capacity 500' says how many sick they can take.",
    "q": "Did you mean 'quit'?",
    "stop halt": "'pause' stops the clock, and 'quit' leaves.",
    "clear restart new": "'reset' makes everyone healthy, and 'rerun' repeats the run.",
    "open import": "'load FILE' restores a scenario's end, and 'play FILE' shows it.",
    "speed faster slower": "'set period 200ms' changes the time between steps.",
    "plot graph": "'chart' chooses the curves, and 'export curve.svg' writes them.",
    "sweep contagion": "Use it from a shell: 'contagion --help' says how.",
  ]

  /// Words that people try for a count, and the counts that they may mean.
  private static let counts: [String: String] = [
    "cases": "total_cases or new_cases", "infected": "sick or total_cases",
    "infections": "new_cases or total_cases", "deaths": "dead", "susceptible": "healthy",
    "immune": "recovered or vaccinated", "hubs": "hubs 20%", "friends": "friends of AREA",
  ]

  static func advice(onCount word: String) -> String? { counts[word].map { "Use \($0)." } }

  static func lines(about word: String) -> [String]? {
    terms.value(for: word) ?? advice(insteadOf: word).map { [$0] }
  }

  static func advice(insteadOf word: String) -> String? { wishes.value(for: word) }
}

extension KeyValuePairs where Key == String {
  fileprivate func value(for word: String) -> Value? {
    first { $0.key.split(separator: " ").contains(word[...]) }?.value
  }
}
