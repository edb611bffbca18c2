import Commands

extension Lesson {
  static let diseases: Lesson = Lesson(
    name: "diseases", title: "How do flu, covid and measles compare?",
    text: """
      group-size 10k
      seed 1
      set period 120ms
      set mixing well-mixed

      # The first two runs are kept to compare with.
      set disease flu
      vaccinate random ${share=0%}
      infect random 20
      finish
      keep flu
      reset 1
      set disease covid
      vaccinate random ${share}
      infect random 20
      finish
      keep covid
      chart sick linear

      reset 1
      set disease ${disease=measles}
      ask A step is a day. The chart has flu and covid, with ${share} vaccinated. Will \
      ${disease} peak sooner, or higher? Guess, then press Space.
      vaccinate random ${share}
      infect random 20
      finish
      """,
    variants: ["share=70%", "share=95%"]
  ) {
    "\($0.values["disease"]?.asLabel ?? "Measles") peaked at \($0.peak) on day \($0.status.peak.step.grouped)"
      + $0.kept("covid") { ", and covid at \($0.peak.sick.grouped) on day \($0.peak.step)" }
      + ". To stop flu 23% must be immune, for covid 64% and for measles 93%."
  }
}
