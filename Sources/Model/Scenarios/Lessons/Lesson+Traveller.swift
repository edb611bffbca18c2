import Commands

extension Lesson {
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
      """,
    variants: ["travel=0.005%", "travel=0%"]
  ) {
    $0.healthy > 0
      ? "With no one travelling the ring holds: \($0.cases), and \($0.healthy.grouped) stay healthy."
      : "No: one case outside undoes a ring. It ends with \($0.cases) after \($0.steps). Rarer travel only buys time."
  }
}
