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
      """, variants: ["ban=0.01", "ban=0"]
  ) { (result: LessonResult) -> String in
    guard let step: Int = result.step(when: "sick in south", reaches: 1_000) else {
      return
        "Yes: \(result.infected(in: "south")) of the south caught it. That takes a ban that is "
        + "early and all but complete, and some luck."
    }
    let usual: Int? = result.step(when: "sick in south", reaches: 1_000, inKept: "no ban")
    return
      "No: \(result.infected(in: "south")) of the south caught it. It had 1,000 sick at step \(step)"
      + (usual.map { ", against \($0) with no ban" } ?? "") + ". A ban buys time, and little else."
  }
}
