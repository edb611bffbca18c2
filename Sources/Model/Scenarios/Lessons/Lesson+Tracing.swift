import Commands

extension Lesson {
  static let tracing: Lesson = Lesson(
    name: "tracing", title: "Why did tracing stop SARS, and not COVID?",
    text: """
      group-size 10k
      seed 1
      set period 60ms
      set infection-factor 10
      set mixing well-mixed
      set incubation 5
      set sick-for 6
      set r0 3
      set isolate 40%
      set trace ${trace=60%}
      set trace-delay ${delay=3}
      # The first run is kept to compare with.
      infect random 20
      finish
      keep like SARS
      reset 1
      chart total_cases linear
      at 0: set symptoms-after ${symptoms=2}
      at 0: set silent ${silent=30%}
      ask Tracing ${trace} of contacts stopped the kept run. Now cases spread for ${symptoms} steps \
      unseen, and ${silent} never show. Still enough? Guess, then press Space.
      infect random 20
      finish
      """, variants: ["symptoms=1 silent=10%", "trace=100% delay=0"]
  ) {
    ($0.tookOff ? "No" : "Yes") + ": \($0.cases)"
      + $0.kept("like SARS") { ", against \($0.totalCases.grouped) when all show at once" }
      + ". Tracing starts only from cases that are found, and must outrun their contacts."
  }
}
