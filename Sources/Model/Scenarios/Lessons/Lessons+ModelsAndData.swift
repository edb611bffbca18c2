import Commands

extension Lesson {
  static let textbook: Lesson = Lesson(
    name: "textbook", title: "Why does a grid differ from the equations?",
    text: """
      group-size 10k
      seed 1
      set period 100ms
      set infection-factor 10
      set mixing ${mixing=grid}
      set targets anyone
      set time continuous
      set durations ${durations=random}
      set sick-for 5
      set r0 2
      overlay textbook
      chart sick linear
      infect random 50
      ask The chart has the textbook's curve for R0 2. Mixing here is ${mixing}. Will the \
      outbreak follow that curve? Guess, then press Space.
      finish
      """, variants: ["mixing=well-mixed", "mixing=well-mixed durations=fixed"],
    exercise: ("How high is the grid's peak with fixed durations?", " durations=fixed; finish")
  ) {
    "\($0.infected) caught it, with a peak of \($0.peak). For R0 2 the equations say 80%. "
      + ($0.status.rule.mixing == .grid
        ? "They let anyone meet anyone, while on a grid the sick run out of neighbours."
        : "Here anyone meets anyone, as they assume.")
  }

  static let diseases: Lesson = Lesson(
    name: "diseases", title: "How do flu, covid and measles compare?",
    text: """
      group-size 10k
      seed 1
      set period 120ms
      set mixing well-mixed

      # The first two runs are kept to compare with.
      set disease flu
      vaccinate random ${share=0%}
      infect random 20
      finish
      keep flu
      reset 1
      set disease covid
      vaccinate random ${share}
      infect random 20
      finish
      keep covid
      chart sick linear

      reset 1
      set disease ${disease=measles}
      ask A step is a day. The chart has flu and covid, with ${share} vaccinated. Will \
      ${disease} peak sooner, or higher? Guess, then press Space.
      vaccinate random ${share}
      infect random 20
      finish
      """, variants: ["share=70%", "share=95%"],
    exercise: ("Does vaccinating 90% stop measles?", " share=90%; finish")
  ) {
    "\($0.values["disease"]?.asLabel ?? "Measles") peaked at \($0.peak) on day \($0.status.peak.step.grouped)"
      + $0.kept("covid") { ", and covid at \($0.peak.sick.grouped) on day \($0.peak.step)" }
      + ". To stop flu 23% must be immune, for covid 64% and for measles 93%."
  }

  static let school: Lesson = Lesson(
    name: "school", title: "Can the model match a real outbreak?",
    text: """
      group-size 763
      seed 11
      set period 600ms
      set infection-factor 10
      set mixing well-mixed
      set time continuous
      set durations random
      set sick-for ${sick-for=2.1}
      set r0 ${r0=3.8}
      overlay school
      chart sick linear
      ask The points are boys in bed with flu at a school of 763, in 1978. If R0 ${r0} matches \
      them, how many catch it in all? Guess, then press Space.
      infect random 1
      finish
      """, variants: ["r0=2.5", "r0=8"],
    exercise: ("Does an R0 of 3 match as well?", " r0=3; finish")
  ) {
    "The model has \($0.cases) and a peak of \($0.peak), and the school had 512 and 298. "
      + (abs($0.status.peak.sick - 298) > 45
        ? "So this curve misses the points."
        : "No R0 gives both, so a good fit can still be a wrong model.")
  }
}
