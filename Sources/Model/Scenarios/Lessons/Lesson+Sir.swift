import Commands

extension Lesson {
  static let sir: Lesson = Lesson(
    name: "sir", title: "Why does an outbreak end before everyone has had it?",
    text: """
      group-size 2500
      seed 1
      set period 200ms
      set sick-for ${sick-for=6}
      set chance 20%
      set targets anyone
      set travel 50%
      chart healthy,sick,recovered linear
      ask The sick recover after ${sick-for} steps and are then immune. Will everyone catch it \
      in the end? Guess, then press Space.
      infect random 5
      finish
      """,
    variants: ["sick-for=12", "sick-for=3"]
  ) {
    guard $0.healthy > 0 else {
      return "This time all \($0.status.layout.size.grouped) caught it, with a peak of \($0.peak)."
    }
    return "No: \($0.healthy.grouped) never caught it, after a peak of \($0.peak). "
      + ($0.tookOff
        ? "It ends as the sick meet ever more of the immune." : "Each case caused too few others.")
  }
}
