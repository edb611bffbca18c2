import Epidemic

/// A well-mixed scenario with a random choice of everything that `counts` runs. Each feature is strong enough to
/// show in the counts.
struct RandomScenario {
  private(set) var lines: [String] = []
  /// What to count at its end.
  private(set) var areas: [Area] = [.all]
  private var stream: DrawStream

  init(number: Int, size: Int) {
    stream = DrawStream(Draws(key: 5).branch(number))
    lines = ["group-size \(size)"]
    let (hasTowns, hasTag, hasVariant): (Bool, Bool, Bool) = (
      number & 1 == 1, number & 2 == 2, number & 4 == 4
    )
    if hasTowns {
      lines.append("subgroups a=50% b=30% c=20%")
      areas += ["a", "b", "c"].map(Area.tag)
      add(
        "set away 10%", "meets a a=8 b=1 c=1; meets b a=2 b=3 c=0; meets c a=1 b=0 c=4",
        "set away 40%")
      add(
        "set chance x0.2 from a to b", "set susceptibility x0.3 for b",
        "set infection-factor x2 for c")
    }
    lines.append("set mixing well-mixed; set infection-factor 4")
    add("set contacts up-to; set chance 50%", "set chance 25%", "set chance 45%")
    add("set sick-for 3", "set sick-for 2.5", "set sick-for 4; set durations random")
    add("", "set incubation 0.5", "set incubation 2")
    add("", "set immune-for 0", "set immune-for 3.5", "")
    add("", "set fatality 30%")
    add(
      "", "set isolate 30%", "set isolate 90%; set symptoms-after 2",
      "set isolate 60%; set silent 50%")
    add("", "set lifespan 12")
    add("", "set seasons 80%; set year 12")
    add("", "vaccinate random 30%", "set protected-for 5; vaccinate each 40%")
    if hasTag {
      add("tag t random 50%", "tag t each 30% random 20%", "every 3: tag t random 20%")
      add(
        "set chance x0.3 for t", "set susceptibility x2 for t",
        "set fatality 20%; set fatality x4 for t")
      areas.append(.tag("t"))
    }
    lines.append("infect random \(max(1, size / 25))")
    if hasVariant {
      lines.append("at 3: infect random \(max(1, size / 20)) as v; set chance x1.5 for v")
      add("set escape 70% for v", "set escape 30% for v; set escape 50% for original")
      areas.append(.tag("v"))
    }
    add(
      "once sick > 15%: set chance 10%", "every 2 to 8: cure random 30% in sick",
      "at 4: set sick-for 1",
      "when new_cases > 5%: vaccinate random 20% in healthy")
    lines.append("step 12")
  }

  var text: String { lines.flatMap { $0.split(separator: "; ") }.joined(separator: "\n") }

  private mutating func add(_ choices: String...) {
    lines.append(choices[stream.below(choices.count)])
  }
}
