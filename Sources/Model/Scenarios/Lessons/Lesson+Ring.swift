import Commands

extension Lesson {
  static let ring: Lesson = Lesson(
    name: "ring", title: "Can a few vaccinations fence an outbreak in?",
    text: """
      group-size 2500
      seed 1
      set period 600ms
      chart sick linear
      ask At step ${delay=6}, a ring of 76 people round this case is vaccinated. \
      Can so few protect the rest? Guess, then press Space.
      infect center
      step ${delay}
      vaccinate ring 26,26 10
      finish
      """,
    variants: ["delay=12"]
  ) {
    guard $0.count("healthy except circle 26,26 10") > 0 else {
      return "The ring failed: \($0.cases). It holds only if it is whole and in time."
    }
    return
      "Yes: \($0.status.census[.vaccinated].grouped) vaccinated kept \($0.healthy.grouped) healthy, after \($0.cases). "
      + "Open a gap with 'cure 26,34-36; resume'."
  }
}
