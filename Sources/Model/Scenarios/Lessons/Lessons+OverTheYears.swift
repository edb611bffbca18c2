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
      """, variants: ["seasons=0%", "size=50k"],
    exercise: ("Does measles last in a town of 200,000?", " size=200k; finish")
  ) { result in
    let curve = result.run.read(\.curve)
    let last = curve.last { $0.census[.sick] > 0 }?.step ?? 0
    guard last > 2_800 else {
      return
        "It died out in year \(last / 365 + 1), after \(result.cases). Too few are born in a small "
        + "town to carry it from one wave to the next."
    }
    // From one summer to the next, so that each holds a whole winter's wave.
    let peaks: [String] = (3...7).map { year in
      (curve.filter { ($0.step + 122) / 365 == year }.map { $0.census[.sick] }.max() ?? 0).grouped
    }
    return
      "The last five full years peaked near \(peaks.listed(joinedBy: "and")) sick. A wave uses up "
      + "the healthy, and births take time to replace them."
  }

  static let variant: Lesson = Lesson(
    name: "variant", title: "What lets a variant make a second wave?",
    text: """
      group-size 10k
      seed 1
      set period 120ms
      set infection-factor 10
      set mixing well-mixed
      set sick-for 5
      set r0 2
      set chance x${faster=1.5} for delta
      set escape ${escape=40%} for delta
      at 45: infect random 10 in healthy as delta
      chart sick in delta,sick in original linear
      ask At step 45 comes delta: ${faster} times as catching, and past ${escape} of old immunity. \
      Will there be a second wave? Guess, then press Space.
      infect random 10
      finish
      """, variants: ["escape=0%", "faster=1"],
    exercise: ("Is escape enough, with no gain in speed?", " faster=1 escape=80%; finish")
  ) { result in
    let new = result.record.map { record in record.ids.count { record[$0].variant > 0 } } ?? 0
    return (20 * new > result.status.layout.size ? "Yes" : "No")
      + ": delta had \(new.counting("case")), after the original's \((result.status.totalCases - new).grouped). "
      + "Once most are immune, a variant must get past that to spread."
  }
}
