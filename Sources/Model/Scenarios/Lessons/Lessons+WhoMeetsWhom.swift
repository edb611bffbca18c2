import Commands

extension Lesson {
  static let towns: Lesson = Lesson(
    name: "towns", title: "What does a travel ban buy?",
    text: """
      group-size 100k
      seed 1
      subgroups north=50% south=50%
      set period 120ms
      set infection-factor 10
      set mixing well-mixed
      set sick-for 5
      set r0 2
      set away ${away=1%}
      # The first run is kept to compare with.
      infect random 5 in north
      finish
      keep no ban
      reset 1
      chart sick in south,sick in north linear
      once sick in north > 100: set chance x${ban=0.1} between north and south
      ask Once 100 are sick in the north, travel falls to ${ban} times what it was. Is the south \
      spared? Guess, then press Space.
      infect random 5 in north
      finish
      """, variants: ["ban=0.01", "ban=0"],
    exercise: ("How many steps does halving travel buy?", " ban=0.5; finish")
  ) { result in
    guard let step = result.step(when: "sick in south", reaches: 1_000) else {
      return
        "Yes: \(result.infected(in: "south")) of the south caught it. That takes a ban that is "
        + "early and all but complete, and some luck."
    }
    let usual = result.step(when: "sick in south", reaches: 1_000, inKept: "no ban")
    return
      "No: \(result.infected(in: "south")) of the south caught it. It had 1,000 sick at step \(step)"
      + (usual.map { ", against \($0) with no ban" } ?? "") + ". A ban buys time, and little else."
  }

  static let ages: Lesson = Lesson(
    name: "ages", title: "Close the schools, or shield the old?",
    text: """
      group-size 50k
      seed 2
      subgroups children=20% adults=60% elderly=20%
      set period 120ms
      set infection-factor 10
      set mixing well-mixed
      meets children children=12 adults=4 elderly=0.5
      meets adults children=1.333 adults=7 elderly=1
      meets elderly children=0.5 adults=3 elderly=2
      set sick-for 5
      set r0 2
      set fatality 0.1%
      set fatality x80 for elderly
      # The first two runs are kept to compare with.
      infect random 20
      finish
      keep nothing done
      reset 2
      at 0: set chance x0.25 between children and children
      infect random 20
      finish
      keep schools closed
      reset 2
      chart dead linear
      at 0: set susceptibility x${shield=0.5} for elderly
      at 0: set chance x${school=1} between children and children
      ask Closing the schools cut the cases most. Now the old are shielded, and catch it ${shield} \
      times as easily. Fewer deaths? Guess, then press Space.
      infect random 20
      finish
      """, variants: ["shield=0.9", "school=0.25"],
    exercise: (
      "Who catches it with the schools half open?", " shield=1 school=0.5; finish; subgroups"
    )
  ) {
    "\($0.status.totalDead.counting("death")) and \($0.cases)"
      + $0.kept("schools closed") {
        ", against \($0.totalDead.grouped) and \($0.totalCases.grouped) with only the schools closed"
      } + ". Children drive the cases, and the old bear the deaths."
  }

  static let world: Lesson = Lesson(
    name: "world", title: "How fast does it cross the planet?",
    text: """
      group-size 8.1M
      seed 1
      subgroups world
      set period 150ms
      set infection-factor 10
      set mixing well-mixed
      set sick-for 5
      set r0 ${r0=2.5}
      set away ${away=1%}
      view map
      ask Click a country to start it there, and then press Space. With no \
      click it starts in China. How soon is it everywhere?
      at 1: say Each box is a country. Point at one for its name, or type 'subgroups'.
      by 1: once total_cases < 1: infect random 5 in china
      finish
      """, variants: ["away=0.01%", "r0=1.3"],
    exercise: ("When does it peak, from Brazil?", "; infect random 5 in brazil; finish")
  ) { result in
    let (reached, all) = result.subgroupsReached
    return
      "It reached \(reached) of \(all) countries and \(result.infected) of all people, and peaked "
      + "at step \(result.status.peak.step.grouped). Travel here follows size and distance, not real flights."
  }
}
