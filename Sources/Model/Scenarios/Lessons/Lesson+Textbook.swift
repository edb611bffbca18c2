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
      set durations ${durations=random}
      set sick-for 5
      set r0 2
      overlay textbook
      chart sick linear
      infect random 50
      ask The chart has the textbook's curve for R0 2. Mixing here is ${mixing}. Will the \
      outbreak follow that curve? Guess, then press Space.
      finish
      """,
    variants: ["mixing=well-mixed", "mixing=well-mixed durations=fixed"]
  ) {
    "\($0.infected) caught it, with a peak of \($0.peak). For R0 2 the equations say 80%. "
      + ($0.status.rule.mixing == .grid
        ? "They let anyone meet anyone, while on a grid the sick run out of neighbours."
        : "Here anyone meets anyone, as they assume.")
  }
}
