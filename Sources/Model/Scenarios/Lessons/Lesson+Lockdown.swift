import Commands

extension Lesson {
  static let lockdown: Lesson = Lesson(
    name: "lockdown", title: "Does a short lockdown save the hospitals?",
    text: """
      group-size 10k
      seed 1
      set period 120ms
      set sick-for 8
      set chance 20%
      set travel 10%
      set capacity 1000

      # The first run is kept to compare with.
      infect random 10
      finish
      keep no lockdown
      chart sick linear

      reset 1
      once sick > 400: set chance 5%
      once sick > 400: after ${length=20}: set chance ${after=20%}
      ask At 400 sick, a lockdown cuts the chance from 20% to 5% for ${length} steps. Then it is \
      ${after}. Will the sick stay under 1,000? Guess, then press Space.
      infect random 10
      finish
      """,
    variants: ["after=11%", "length=80"]
  ) {
    let over: Int = $0.status.stepsOverCapacity
    return
      (over > 0
      ? "No: a peak of \($0.peak), over the line for \(over.counting("step"))"
      : "Yes: a peak of \($0.peak), under the line for all \($0.steps)")
      + ". A lockdown buys time. What counts is how people live after it."
  }
}
