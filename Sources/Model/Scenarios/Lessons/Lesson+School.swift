import Commands

extension Lesson {
  static let school: Lesson = Lesson(
    name: "school", title: "Can the model match a real outbreak?",
    text: """
      group-size 763
      seed 13
      set period 600ms
      set infection-factor 10
      set mixing well-mixed
      set durations random
      set sick-for ${sick-for=2.1}
      set r0 ${r0=4.4}
      overlay school from=2
      chart sick linear
      ask The points are boys in bed with flu at a school of 763, in 1978. If R0 ${r0} matches \
      them, how many catch it in all? Guess, then press Space.
      infect random 1
      finish
      """,
    variants: ["r0=2.5", "r0=8"]
  ) {
    "The model has \($0.cases) and a peak of \($0.peak), and the school had 512 and 298. "
      + (abs($0.status.peak.sick - 298) > 45
        ? "So this curve misses the points."
        : "No R0 gives both, so a good fit can still be a wrong model.")
  }
}
