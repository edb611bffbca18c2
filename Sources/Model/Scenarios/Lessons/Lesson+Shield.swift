import Commands

extension Lesson {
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
      """,
    variants: ["rows=21-100", "doses=2000"]
  ) {
    "\($0.status.census[.dead].counting("death")) and \($0.cases)"
      + $0.kept("at random") {
        ", against \($0.census[.dead].grouped) and \($0.totalCases.grouped) with the doses given at random"
      }
      + ". Who gets the doses changes the deaths most."
  }
}
