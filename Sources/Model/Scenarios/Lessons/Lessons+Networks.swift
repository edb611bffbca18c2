import Commands

extension Lesson {
  static let households: Lesson = Lesson(
    name: "households", title: "Why does it go on spreading in a lockdown?",
    text: """
      group-size ${people=256}
      seed 1
      network home households ${size=4}
      network work random 10
      set period 500ms
      set sick-for 5
      set chance 12% on home
      set chance 3% on work
      chart new_cases on home,new_cases on work linear
      once sick > 5%: set chance x${work=0.2} on work
      ask Once 5% are sick, the chance at work is x${work}. Where do cases come from then? Guess, \
      then press Space.
      infect random 4
      finish
      """, variants: ["work=0", "people=10k"],
    exercise: ("Does the lockdown hold in households of six?", " size=6; finish")
  ) {
    "\($0.count("total_cases on home").grouped) caught it at home, and "
      + "\($0.count("total_cases on work").grouped) at work. A lockdown cuts the links between "
      + "households, and leaves those inside them."
  }

  static let hubs: Lesson = Lesson(
    name: "hubs", title: "Vaccinate at random, friends or hubs?",
    text: """
      group-size ${people=20k}
      seed 1
      network hubs
      set period 150ms
      set sick-for 5
      set chance 5%
      # The first run is kept to compare with.
      vaccinate random ${share=20%}
      infect random 5
      finish
      keep at random
      reset 1
      ask A few people have very many links. Does vaccinating ${who=friends of random} ${share} beat \
      random? Guess, then press Space.
      vaccinate ${who} ${share}
      infect random 5
      finish
      """, variants: ["who=hubs", "people=256"],
    exercise: ("Is it enough to vaccinate the top 1%?", " who=hubs share=1%; finish")
  ) {
    "\($0.cases) after \($0.count("vaccinated").counting("dose"))"
      + $0.kept("at random") {
        ", against \($0.totalCases.grouped) after \($0.census[.vaccinated].grouped) at random"
      } + ". Hubs catch it first, and a friend is likelier than most to be one."
  }

  static let smallWorld: Lesson = Lesson(
    name: "small-world", title: "What do a few long links do?",
    text: """
      group-size 2500
      seed 1
      network small-world 10 rewire=0%
      set period 150ms
      set sick-for 5
      set chance 25%
      # The first run is kept to compare with.
      infect center
      finish
      keep no long links
      network small-world 10 rewire=${rewire=1%}
      reset 1
      ask All are linked to ten neighbours in a line. Now ${rewire} of links go to anyone. How much \
      sooner is it over? Guess, then press Space.
      infect center
      finish
      """, variants: ["rewire=0.1%", "rewire=100%"],
    exercise: ("How long does it take with 5% rewired?", " rewire=5%; finish")
  ) {
    "\($0.steps), with \($0.peak) sick at the peak"
      + $0.kept("no long links") {
        ", against \($0.step.grouped) and \($0.peak.sick.grouped) with no long links"
      }
      + ". Each long link starts an outbreak of its own."
  }
}
