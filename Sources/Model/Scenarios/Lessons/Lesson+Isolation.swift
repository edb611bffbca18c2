import Commands

extension Lesson {
  static let isolation: Lesson = Lesson(
    name: "isolation", title: "Can finding cases and their contacts stop it?",
    text: """
      group-size 10k
      seed 1
      set period 150ms
      set sick-for 8
      set chance 30%
      set travel 1%

      # The first two runs are kept to compare with.
      infect random 10
      finish
      keep nothing done
      reset 1
      set isolate ${found=10%}
      infect random 10
      finish
      keep no tracing
      chart sick linear

      reset 1
      every 1: vaccinate within ${radius=2} of isolated
      ask Each step ${found} of the sick are found and isolated. Now those near them are traced \
      and vaccinated too. Will that stop it? Guess, then press Space.
      infect random 10
      finish
      """,
    variants: ["radius=1", "found=3%"]
  ) {
    ($0.tookOff ? "No" : "Yes") + ": \($0.cases)"
      + $0.kept("no tracing") { ", against \($0.totalCases.grouped) with no tracing" }
      + ". It works only if it outruns the cases that no one has found yet."
  }
}
