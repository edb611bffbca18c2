import Commands

extension Lesson {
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
      """, variants: ["away=0.01%", "r0=1.3"]
  ) { (result: LessonResult) -> String in
    let (reached, all): (Int, Int) = result.subgroupsReached
    return
      "It reached \(reached) of \(all) countries and \(result.infected) of all people, and peaked "
      + "at step \(result.status.peak.step.grouped). Travel here follows size and distance, not real flights."
  }
}
