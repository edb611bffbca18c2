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
      """, variants: ["after=11%", "length=80"],
    exercise: ("Does one of 40 steps save the hospitals?", " length=40; finish")
  ) {
    let over = $0.status.stepsOverCapacity
    return
      (over > 0
      ? "No: a peak of \($0.peak), over the line for \(over.counting("step"))"
      : "Yes: a peak of \($0.peak), under the line for all \($0.steps)")
      + ". A lockdown buys time. What counts is how people live after it."
  }

  static let masks: Lesson = Lesson(
    name: "masks", title: "Whom does a mask protect?",
    text: """
      group-size 10k
      seed 1
      set period 120ms
      set sick-for 6
      set chance 30%
      set targets anyone
      set travel 30%
      set chance x0.5 for masked
      set susceptibility x0.7 for masked

      # The first run is kept to compare with.
      infect random 20
      finish
      keep no masks

      reset 1
      tag masked col 1-${columns=50}
      chart sick in masked,sick except masked linear
      highlight masked
      ask Masks halve what a wearer passes on, and cut what they catch by 30%. The left \
      ${columns}% wear them. Who gains? Guess, then press Space.
      infect random 20
      finish
      """, variants: ["columns=90", "columns=100"],
    exercise: ("Who gains if only a fifth wear one?", " columns=20; finish")
  ) {
    let others =
      $0.count("all except masked") > 0
      ? " (left) and \($0.infected(in: "all except masked")) of the others" : ""
    return "\($0.infected(in: "masked")) of the masked\(others) caught it"
      + $0.kept("no masks") {
        ", against \($0.everInfected.percent(of: $0.layout.size)) with no masks"
      }
      + (others.isEmpty ? "." : ". Masks help their wearers most, and the others too.")
  }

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
      """, variants: ["radius=1", "found=3%"],
    exercise: ("Is it enough to find 5% a step?", " found=5%; finish")
  ) {
    ($0.tookOff ? "No" : "Yes") + ": \($0.cases)"
      + $0.kept("no tracing") { ", against \($0.totalCases.grouped) with no tracing" }
      + ". It works only if it outruns the cases that no one has found yet."
  }

  static let tracing: Lesson = Lesson(
    name: "tracing", title: "Why did tracing stop SARS, and not COVID?",
    text: """
      group-size 10k
      seed 1
      set period 60ms
      set infection-factor 10
      set mixing well-mixed
      set incubation 5
      set sick-for 6
      set r0 3
      set isolate 40%
      set trace ${trace=60%}
      set trace-delay ${delay=3}
      # The first run is kept to compare with.
      infect random 20
      finish
      keep like SARS
      reset 1
      chart total_cases linear
      at 0: set symptoms-after ${symptoms=2}
      at 0: set silent ${silent=30%}
      ask Tracing ${trace} of contacts stopped the kept run. Now cases spread for ${symptoms} steps \
      unseen, and ${silent} never show. Still enough? Guess, then press Space.
      infect random 20
      finish
      """, variants: ["symptoms=1 silent=10%", "trace=100% delay=0"],
    exercise: (
      "Is it stopped if no case is silent or slow to show?", " symptoms=0 silent=0%; finish"
    )
  ) {
    ($0.tookOff ? "No" : "Yes") + ": \($0.cases)"
      + $0.kept("like SARS") { ", against \($0.totalCases.grouped) when all show at once" }
      + ". Tracing starts only from cases that are found, and must outrun their contacts."
  }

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
      """, variants: ["vaccinated=100%", "vaccinated=50%"],
    exercise: ("What if three quarters of them are vaccinated?", " vaccinated=75%; finish")
  ) {
    ($0.tookOff
      ? "\($0.cases), with the peak at step \($0.status.peak.step.grouped)"
        + $0.kept("all alike") { ", against \($0.peak.step) where all are alike" }
      : "No chain took off: \($0.cases)")
      + ". A chain explodes only if it meets the busy few."
  }
}
