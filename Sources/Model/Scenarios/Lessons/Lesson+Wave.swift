import Commands

extension Lesson {
  static let wave: Lesson = Lesson(
    name: "wave", title: "How fast does an infection cross a group?",
    text: """
      group-size 2500
      seed 1
      set period 250ms
      set infection-factor ${factor=3}
      chart sick linear
      ask One case, with InfectionFactor ${factor}. What shape will the patch take, \
      and will it grow ever faster? Guess, then press Space.
      infect center
      finish
      """,
    variants: ["factor=1", "factor=1000"]
  ) {
    let shape: String = $0.status.rule.infectionFactor > 20 ? "square" : "rounded patch"
    return
      "It reached \($0.infected) in \($0.steps). Only its edge infects, so a \(shape) moves out at a steady pace, and no faster. See it: 'goto \(max(1, $0.status.step / 3))'."
  }
}
