import Commands

extension Lesson {
  static let superspreaders: Lesson = Lesson(
    name: "superspreaders", title: "What changes when a few cause most cases?",
    text: """
      group-size 10k
      seed 3
      set period 150ms
      set infection-factor 20
      set mixing well-mixed
      set sick-for 1
      set chance 9.5%

      # The first run is kept to compare with.
      every 10 from 0 to 40: infect random 1
      finish
      keep all alike
      chart new_cases log

      reset 3
      set chance 5%
      set infection-factor x10 for busy
      tag busy random 10%
      vaccinate random ${vaccinated=0%} in busy
      ask A case arrives every 10 steps. Now a tenth are ten times as busy (${vaccinated} of them \
      vaccinated). Will it take off sooner? Guess, then press Space.
      every 10 from 0 to 40: infect random 1
      finish
      """,
    variants: ["vaccinated=100%", "vaccinated=50%"]
  ) {
    ($0.tookOff
      ? "\($0.cases), with the peak at step \($0.status.peak.step.grouped)"
        + $0.kept("all alike") { ", against \($0.peak.step) where all are alike" }
      : "No chain took off: \($0.cases)")
      + ". A chain explodes only if it meets the busy few."
  }
}
