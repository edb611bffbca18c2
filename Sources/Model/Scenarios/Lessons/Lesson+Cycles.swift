import Commands
import Epidemic

extension Lesson {
  static let cycles: Lesson = Lesson(
    name: "cycles", title: "Why did measles come every other year?",
    text: """
      group-size ${size=2M}
      seed 1
      set period 5ms
      set infection-factor 10
      set mixing well-mixed
      set incubation 8
      set sick-for 5
      set durations random
      set r0 17
      set lifespan 18250
      set seasons ${seasons=10%}
      chart sick linear
      # Those who have had it already stand as the vaccinated.
      vaccinate random 93.8%
      at 2920: set lifespan forever
      ask Most have had measles, and babies are born for 8 years of 365 steps. Winter helps it a \
      little. Will every year be alike? Guess, then press Space.
      infect random 0.5% in healthy
      finish
      """, variants: ["seasons=0%", "size=50k"]
  ) { (result: LessonResult) -> String in
    let curve: [StepCounts] = result.run.read(\.curve)
    let last: Int = curve.last { $0.census[.sick] > 0 }?.step ?? 0
    guard last > 2_800 else {
      return
        "It died out in year \(last / 365 + 1), after \(result.cases). Too few are born in a small "
        + "town to carry it from one wave to the next."
    }
    // From one summer to the next, so that each holds a whole winter's wave.
    let peaks: [String] = (3...7).map { (year: Int) -> String in
      (curve.filter { ($0.step + 122) / 365 == year }.map { $0.census[.sick] }.max() ?? 0).grouped
    }
    return
      "The last five full years peaked near \(peaks.listed(joinedBy: "and")) sick. A wave uses up "
      + "the healthy, and births take time to replace them."
  }
}
