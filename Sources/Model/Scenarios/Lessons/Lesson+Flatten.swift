import Commands

extension Lesson {
  static let flatten: Lesson = Lesson(
    name: "flatten", title: "What does being careful do to the peak?",
    text: """
      group-size 10k
      seed 1
      set period 120ms
      set sick-for 8
      set travel 10%
      set capacity 3000

      # The first run is kept to compare with.
      set chance 50%
      infect random 10
      finish
      keep chance 50%
      chart sick linear

      reset 1
      set chance ${chance=15%}
      ask In the run on the chart 50% of contacts infect. With care, ${chance} do. \
      How high will the peak be? Guess, then press Space.
      infect random 10
      finish
      """,
    variants: ["chance=10%", "chance=5%"]
  ) {
    let over: Int = $0.status.stepsOverCapacity
    return "The peak is \($0.peak)"
      + $0.kept("chance 50%") { ", against \($0.peak.sick.grouped) with no care" }
      + (over > 0 ? ". Hospitals overflow for \(over.counting("step"))" : ". Hospitals cope")
      + ", and \($0.infected) catch it in all."
  }
}
