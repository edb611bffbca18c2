import Commands
import Epidemic

extension Lesson {
  static let carriers: Lesson = Lesson(
    name: "carriers", title: "Can isolation stop what spreads with no symptoms?",
    text: """
      group-size 10k
      seed 1
      set period 80ms
      set infection-factor 10
      set mixing well-mixed
      set chance 5%
      set incubation 3; set sick-for 5
      state carrier is sick: spreads x0.5, lasts 7, then recovered
      state exposed: then carrier ${carriers=40%} or sick
      state at-home is sick: spreads x0, lasts 4
      state sick: each ${home=60%} to at-home
      chart sick,carrier linear
      ask Each step ${home} of those who feel ill stay at home. But ${carriers} of cases are \
      carriers, who feel well. Will it die out? Guess, then press Space.
      infect random 40
      finish
      """, variants: ["carriers=0%", "carriers=70%"],
    exercise: ("Does it help if all who feel ill stay at home at once?", " home=100%; finish")
  ) {
    "\($0.r0() > 1.001 ? "No" : "Yes"): \($0.cases). R0 is \($0.r0().text(places: 2)), of which \($0.r0(from: "carrier").text(places: 2)) is from carriers. "
      + "What no one can see, no one can isolate."
  }

  static let ebola: Lesson = Lesson(
    name: "ebola", title: "What do safe burials do?",
    text: """
      group-size 10k
      seed 1
      set period 40ms
      set infection-factor 10
      set mixing well-mixed
      # After Legrand et al. 2007, for Kikwit in 1995.
      set chance 0.84%; set incubation 7
      state sick: lasts 5.935, then hospital 80% or died 16.2% or recovered
      state hospital is sick: spreads x${hospital=1.35}, lasts 4.676, then died 81% or recovered
      state died is dead: lasts 0, then funeral
      state funeral is dead: spreads x13.015, lasts 2, then dead
      infect random 20
      finish
      keep no safe burials
      reset 1
      state died: then dead ${safe=75%} or funeral
      chart sick linear
      ask Ebola spreads at home, in hospital and at funerals. Now ${safe} of burials are safe. Is \
      that enough to stop it? Guess, then press Space.
      infect random 20
      finish
      """, variants: ["safe=100%", "hospital=0"],
    exercise: ("Is it enough if nine burials in ten are safe?", " safe=90%; finish")
  ) {
    "\($0.r0() > 1.001 ? "No" : "Yes"): \($0.status.totalDead.grouped) died"
      + $0.kept("no safe burials") { ", against \($0.totalDead.grouped) with no safe burials" }
      + ". R0 is \($0.r0().text(places: 2)), and \($0.r0(from: "funeral").text(places: 2)) of that is from funerals."
  }

  static let cholera: Lesson = Lesson(
    name: "cholera", title: "What did taking off the pump's handle do?",
    text: """
      group-size 10k
      seed 1
      set period 50ms
      set infection-factor 10
      set mixing well-mixed
      set sick-for 5
      pool water: spreads x0.3, lasts 10
      state sick: sheds water
      set r0 2
      infect random 20
      finish
      keep pump open
      reset 1
      chart sick linear
      at ${day=60}: set chance x${left=0} on water
      ask Three cases in four come from the water. On day ${day} its risk is cut to x${left}. How \
      many of 10,000 catch it? Guess, then press Space.
      infect random 20
      finish
      """, variants: ["day=120", "left=0.5"],
    exercise: ("How many catch it if the handle comes off on day 30?", " day=30; finish")
  ) {
    "\($0.cases)" + $0.kept("pump open") { ", against \($0.totalCases.grouped) with the pump open" }
      + ". R0 ended at \($0.r0().text(places: 2)). Late in an outbreak, few are left to save."
  }

  static let malaria: Lesson = Lesson(
    name: "malaria", title: "Which does more, nets or treatment?",
    text: """
      group-size 10k
      seed 1
      set period 30ms
      set mixing well-mixed; set chance 0%
      set time continuous; set durations random
      set immune-for 0
      vector mosquitoes: 2 each, bites 0.3, catches 50%, incubation 10, infects 50%, lifespan 10
      set sick-for 10
      at 365: set chance x0 on mosquitoes
      infect random 30%
      finish
      keep treatment
      reset 1
      set sick-for ${sick-for=20}
      vector mosquitoes: 2 each, bites ${bites=0.15}, catches 50%, incubation 10, infects 50%, lifespan 10
      at 365: set chance x0 on mosquitoes
      chart sick linear
      ask Treatment cut 20 days of illness to 10. Here it is ${sick-for}, and nets cut bites from 0.3 \
      to ${bites}. Fewer sick by the dry season? Guess, then press Space.
      infect random 30%
      finish
      """, variants: ["bites=0.3", "sick-for=10"],
    exercise: ("Are nets that stop a third of bites as good as treatment?", " bites=0.2; finish")
  ) { result in
    func sick(in curve: [StepCounts]?) -> String {
      (curve?.last { $0.step <= 365 }?.census[.sick] ?? 0).percent(of: result.status.layout.size)
    }
    let treated = result.run.comparisons.kept.first { $0.name == "treatment" }
    return "After a year \(sick(in: result.run.read(\.curve))) were sick"
      + (treated.map { ", and \(sick(in: $0.curve)) with treatment alone" } ?? "")
      + ". A mosquito must bite twice, so half the bites give a quarter of the R0."
  }
}
