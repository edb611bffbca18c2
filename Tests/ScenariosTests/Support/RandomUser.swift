/// Makes up commands for a group of at least 9 × 9, the same ones for the same seed.
struct RandomUser {
  private var state: UInt64

  init(seed: Int) {
    state = UInt64(seed) &* 0x9E37_79B9_7F4A_7C15
  }

  mutating func command() -> String {
    switch roll(43) {
    case 39...41: model()
    case 42...43: "move \(area()) to \(pick("ward", "recovered", "exposed", "healthy"))"
    case 34...35: "set \(course())"
    case 36: "infect \(area()) as \(pick("delta", "eta", "original", "a"))"
    case 37: pick("who", "who \(roll(9)),\(roll(9))", "set \(mixing())", "set \(mixing())")
    case 38:
      pick(
        "subgroups \(pick("2", "3", "off", "g1=30 g2=60", "g1=5@10,20 g2=5@-30,100 s=1@0,0"))",
        "meets \(pick("g1 g1=2 g2=1", "g2 g1=0.5", "off"))", "set \(mixing())")
    case 1...4: "infect \(area())"
    case 5...6: "\(pick("vaccinate", "cure")) \(area()) \(area())"
    case 7...11: "set \(setting())"
    case 12...15: "step \(roll(5))"
    case 16...17: "rewind \(roll(8))"
    case 18: "undo"
    case 19: pick("rerun", "rerun new", "reset", "reset; rerun")
    case 20...21: rerun()
    case 22: "by \(roll(12)): " + pick("infect \(area())", "set chance 40%", "say Later")
    case 23: pick("finish 30", "step 0", "cure all")
    case 26...27: plan()
    case 28: "\(pick("tag", "tag", "untag")) \(pick("a", "b-2")) \(area())"
    case 29: pick("cancel 1", "cancel 2", "plans", "by \(roll(12)): \(plan())", "status \(form())")
    case 30: pick("goto \(roll(20))", "finish until total_cases >= 1; step 1", "step 20")
    case 31...32: "set \(policy())"
    case 33: "\(pick("infect", "vaccinate", "cure")) \(area()) \(pick("in", "except")) \(form())"
    default: "say " + pick("It's ${5}", "\"a; b # c\"", "'one' \"two\"", "$${ \\")
    }
  }

  /// Another seed and other settings, under which the outbreak often dies out at once.
  mutating func rerun() -> String {
    "rerun \(pick("", "new", "\(roll(99))")) "
      + pick("", "chance=0%", "chance=10% sick-for=1", "chance=100%", "sick-for=forever")
  }

  private mutating func plan() -> String {
    let condition = "\(pick(form(), "new_cases")) \(pick(">", "<=")) \(pick("3", "5%", "capacity"))"
    let trigger = pick(
      "at \(roll(12) - 1)", "after \(roll(9))", "every \(roll(3))", "every 2 from \(roll(6)) to 15",
      "when \(condition)", "once \(condition)")
    let action = pick(
      "infect random 2", "vaccinate random 3 in \(form())", "set chance 20%", "set \(policy())",
      "tag a random 4", "move random 2 to \(pick("ward", "dead"))", "say Now: \"this\"",
      "cure \(area())")
    return trigger + ": " + pick("", "", "after \(roll(9)): ") + action
  }

  private mutating func policy() -> String {
    pick(
      "isolate \(pick("0", "30%"))", "capacity \(pick("off", "4", "2%"))",
      "\(pick("chance", "susceptibility", "infection-factor")) x\(pick("0", "0.5", "1", "3")) for a",
      "durations \(pick("fixed", "random"))", "sick-for 2.5",
      "r0 \(pick("off", "1.5", "4", "2 nominal"))", "mixing \(pick("grid", "well-mixed"))",
      "disease flu")
  }

  private mutating func course() -> String {
    pick(
      "lifespan \(pick("forever", "15"))", "seasons \(pick("0%", "60%"))", "year \(roll(9) + 1)",
      "protected-for \(pick("forever", "3"))", "symptoms-after \(roll(3) - 1)",
      "silent \(pick("0%", "40%"))",
      "trace \(pick("0%", "70%"))", "trace-delay \(roll(3) - 1)",
      "escape \(pick("0%", "50%", "50% replacing")) for \(pick("delta", "delta", "original"))")
  }

  private mutating func model() -> String {
    pick(
      "state ward is \(pick("sick", "dead", "healthy")): spreads x0.5, lasts 2.5; state sick: each 20% to ward",
      "state exposed: then ward 40% or sick",
      "state ward: then \(pick("sick", "healthy 50% or dead"))",
      "state vaccinated: catches x0.5", "state sick: lasts 3", "births ward 50% or healthy",
      "pool water: spreads x0.2, lasts 3; state sick: sheds water", "set chance x0.5 on water",
      "vector flies: 1 each, bites 0.5, incubation 1.5, lifespan 4", "state ward off", "model off",
      "network home households 3",
      "network work \(pick("random 3", "hubs", "small-world 4", "off"))",
      "network off", "set chance 30% on home", "vaccinate \(pick("hubs 5%", "friends of sick"))",
      "quarantine \(area()) for \(roll(4))", "every 2: quarantine within 1 of sick for 3",
      "set time continuous", "rerun time=continuous", "rerun time=steps")
  }

  private mutating func mixing() -> String {
    pick(
      "away \(pick("off", "20%"))", "chance x\(pick("0.5", "1"))", "fatality x2 for g1",
      "chance x\(pick("0", "0.3", "1")) \(pick("from g1 to others", "between g1 and g2"))")
  }

  private mutating func form() -> String {
    pick(
      "sick", "healthy", "isolated", "a", "within 1 of sick", "row \(roll(9))",
      pick("g1", "delta", "a"))
  }

  private mutating func setting() -> String {
    pick(
      "infection-factor \(roll(9))", "neighbours \(pick("4", "8"))", "defaults",
      "contacts \(pick("up-to", "at-least-one", "exactly"))",
      "targets \(pick("anyone", "healthy"))",
      "chance \(pick("0", "33.3%", "1"))", "travel \(pick("0", "5%", "1"))",
      "incubation \(roll(3) - 1)", "sick-for \(roll(4))", "sick-for \(pick("forever", "2"))",
      "fatality \(pick("0", "20%"))", "immune-for \(pick("forever", "0", "3"))",
      "period \(roll(2_000))ms")
  }

  private mutating func area() -> String {
    let (one, two) = ("\(roll(9)),\(roll(9))", "\(roll(9)),\(roll(12))")
    return pick(
      one, one, "center", "\(one)-\(two)", "row \(roll(9))", "random \(roll(5))",
      "random \(roll(30)).5%", "each \(roll(40))%", "line \(one) \(two)", "circle \(one) 2",
      "ring \(one) 3")
  }

  mutating func pick(_ choices: String...) -> String { choices[roll(choices.count) - 1] }

  /// From 1 to `sides`.
  mutating func roll(_ sides: Int) -> Int {
    state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
    return Int(state >> 33) % sides + 1
  }
}
