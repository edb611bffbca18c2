import Commands

extension Lesson {
  static let ring: Lesson = Lesson(
    name: "ring", title: "Can a few vaccinations fence an outbreak in?",
    text: """
      group-size 2500
      seed 1
      set period 600ms
      chart sick linear
      ask At step ${delay=6}, a ring of 76 people round this case is vaccinated. \
      Can so few protect the rest? Guess, then press Space.
      infect center
      step ${delay}
      vaccinate ring 26,26 10
      finish
      """, variants: ["delay=12"],
    exercise: ("Is step 9 still in time?", " delay=9; finish")
  ) {
    guard $0.count("healthy except circle 26,26 10") > 0 else {
      return "The ring failed: \($0.cases). It holds only if it is whole and in time."
    }
    return
      "Yes: \($0.status.census[.vaccinated].grouped) vaccinated kept \($0.healthy.grouped) healthy, after \($0.cases). "
      + "Open a gap with 'cure 26,34-36; resume'."
  }

  static let traveller: Lesson = Lesson(
    name: "traveller", title: "What does one traveller do to a ring that holds?",
    text: """
      group-size 2500
      seed 1
      set period 300ms
      chart sick linear
      ask A ring holds this outbreak in. Once it is full, a very few will travel. \
      Will the ring still be enough? Guess, then press Space.
      vaccinate ring 26,26 10
      infect center
      finish
      say The ring has held. Now ${travel=0.02%} of contacts are with anyone in the group. \
      Watch for one new case outside.
      set travel ${travel}
      finish
      """, variants: ["travel=0.005%", "travel=0%"],
    exercise: ("How fast is it with ten times the travel?", " travel=0.2%; finish")
  ) {
    $0.healthy > 0
      ? "With no one travelling the ring holds: \($0.cases), and \($0.healthy.grouped) stay healthy."
      : "No: one case outside undoes a ring. It ends with \($0.cases) after \($0.steps). Rarer travel only buys time."
  }

  static let threshold: Lesson = Lesson(
    name: "threshold", title: "Does vaccinating this share protect the rest?",
    text: """
      group-size 250k
      seed 42
      set period 50ms
      set contacts exactly
      set travel ${travel=0%}
      set sick-for ${sick-for=forever}
      chart total_cases linear
      ask ${share=55%} are vaccinated at random, and 20 others are sick. Will the patches join up, \
      or stay fenced in? Guess, then press Space.
      vaccinate random ${share}
      infect random 20
      finish
      """, variants: ["share=63%", "share=63% travel=100% sick-for=1"],
    exercise: ("Is 60% enough?", " share=60%; finish")
  ) {
    let reached = $0.status.everInfected.percent(of: $0.status.everInfected + $0.healthy)
    return
      ($0.tookOff
      ? "It got through"
      : $0.status.rule.mixing == .wellMixed && $0.status.totalCases > 2_000
        ? "It still made a wave" : "It stayed small")
      + ": \($0.cases), \(reached) of the unvaccinated. "
      + "A grid needs 59.3% vaccinated, and a well-mixed group with R0 3 needs 66.7%."
  }

  static let shield: Lesson = Lesson(
    name: "shield", title: "Who should be vaccinated first?",
    text: """
      group-size 10k
      seed 1
      set period 120ms
      set sick-for 6
      set chance 30%
      set travel 30%
      set fatality 0.5%
      set fatality x30 for elderly

      # The first run is kept to compare with.
      tag elderly row 1-20
      vaccinate random ${doses=1500}
      infect random 20
      finish
      keep at random
      chart dead linear

      reset 1
      tag elderly row 1-20
      ask Rows 1-20 are elderly, 30 times as likely to die. ${doses} doses now go to rows \
      ${rows=1-20}. Fewer cases, or fewer deaths? Guess, then press Space.
      vaccinate random ${doses} in row ${rows}
      infect random 20
      finish
      """, variants: ["rows=21-100", "doses=2000"],
    exercise: ("How many die with a third of the doses?", " doses=500; finish")
  ) {
    "\($0.status.census[.dead].counting("death")) and \($0.cases)"
      + $0.kept("at random") {
        ", against \($0.census[.dead].grouped) and \($0.totalCases.grouped) with the doses given at random"
      }
      + ". Who gets the doses changes the deaths most."
  }
}
