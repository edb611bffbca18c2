import Commands
import Epidemic

extension Lesson {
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
      """, variants: ["escape=0%", "faster=1"]
  ) { (result: LessonResult) -> String in
    let new: Int = result.record.map { record in record.ids.count { record[$0].variant > 0 } } ?? 0
    return (20 * new > result.status.layout.size ? "Yes" : "No")
      + ": delta had \(new.counting("case")), after the original's \((result.status.totalCases - new).grouped). "
      + "Once most are immune, a variant must get past that to spread."
  }
}
