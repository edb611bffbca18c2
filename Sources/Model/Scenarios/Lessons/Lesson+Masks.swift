import Commands

extension Lesson {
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
      """,
    variants: ["columns=90", "columns=100"]
  ) {
    let others: String =
      $0.count("all except masked") > 0
      ? " (left) and \($0.infected(in: "all except masked")) of the others" : ""
    return "\($0.infected(in: "masked")) of the masked\(others) caught it"
      + $0.kept("no masks") {
        ", against \($0.everInfected.percent(of: $0.layout.size)) with no masks"
      }
      + (others.isEmpty ? "." : ". Masks help their wearers most, and the others too.")
  }
}
