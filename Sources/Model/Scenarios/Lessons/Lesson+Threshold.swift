import Commands

extension Lesson {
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
      """,
    variants: ["share=63%", "share=63% travel=100% sick-for=1"]
  ) {
    let reached: String = $0.status.everInfected.percent(of: $0.status.everInfected + $0.healthy)
    return
      ($0.tookOff
      ? "It got through"
      : $0.status.rule.mixing == .wellMixed && $0.status.totalCases > 2_000
        ? "It still made a wave" : "It stayed small")
      + ": \($0.cases), \(reached) of the unvaccinated. "
      + "A grid needs 59.3% vaccinated, and a well-mixed group with R0 3 needs 66.7%."
  }
}
