import Commands

extension Lesson {
  static let ages: Lesson = Lesson(
    name: "ages", title: "Close the schools, or shield the old?",
    text: """
      group-size 50k
      seed 2
      subgroups children=20% adults=60% elderly=20%
      set period 120ms
      set infection-factor 10
      set mixing well-mixed
      meets children children=12 adults=4 elderly=0.5
      meets adults children=1.333 adults=7 elderly=1
      meets elderly children=0.5 adults=3 elderly=2
      set sick-for 5
      set r0 2
      set fatality 0.1%
      set fatality x80 for elderly
      # The first two runs are kept to compare with.
      infect random 20
      finish
      keep nothing done
      reset 2
      at 0: set chance x0.25 between children and children
      infect random 20
      finish
      keep schools closed
      reset 2
      chart dead linear
      at 0: set susceptibility x${shield=0.5} for elderly
      at 0: set chance x${school=1} between children and children
      ask Closing the schools cut the cases most. Now the old are shielded, and catch it ${shield} \
      times as easily. Fewer deaths? Guess, then press Space.
      infect random 20
      finish
      """, variants: ["shield=0.9", "school=0.25"]
  ) {
    "\($0.status.totalDead.counting("death")) and \($0.cases)"
      + $0.kept("schools closed") {
        ", against \($0.totalDead.grouped) and \($0.totalCases.grouped) with only the schools closed"
      } + ". Children drive the cases, and the old bear the deaths."
  }
}
