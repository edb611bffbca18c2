import Commands
import Epidemic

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
      """, variants: ["factor=1", "factor=1000"],
    exercise: ("How long does it take with a factor of 2?", " factor=2; finish")
  ) {
    let shape = $0.status.rule.infectionFactor > 20 ? "square" : "rounded patch"
    return
      "It reached \($0.infected) in \($0.steps). Only its edge infects, so a \(shape) moves out at a steady pace, and no faster. See it: 'goto \(max(1, $0.status.step / 3))'."
  }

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
      """, variants: ["sick-for=12", "sick-for=3"],
    exercise: ("How many escape an illness of 9 steps?", " sick-for=9; finish")
  ) {
    guard $0.healthy > 0 else {
      return "This time all \($0.status.layout.size.grouped) caught it, with a peak of \($0.peak)."
    }
    return "No: \($0.healthy.grouped) never caught it, after a peak of \($0.peak). "
      + ($0.tookOff
        ? "It ends as the sick meet ever more of the immune." : "Each case caused too few others.")
  }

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
      """, variants: ["chance=10%", "chance=5%"],
    exercise: ("Does a chance of 20% keep within the hospitals?", " chance=20%; finish")
  ) {
    let over = $0.status.stepsOverCapacity
    return "The peak is \($0.peak)"
      + $0.kept("chance 50%") { ", against \($0.peak.sick.grouped) with no care" }
      + (over > 0 ? ". Hospitals overflow for \(over.counting("step"))" : ". Hospitals cope")
      + ", and \($0.infected) catch it in all."
  }

  static let chain: Lesson = Lesson(
    name: "chain", title: "Who was the first case, and who spread it most?",
    text: """
      group-size 30
      seed 39
      set period 500ms
      set incubation 1
      set sick-for 3
      set travel 50%
      set chance ${chance=25%}
      view tree
      ask One of a class of 30 has it. Will the first case be the one who spreads it most? Guess, \
      then press Space.
      infect random 1
      finish
      """, variants: ["chance=60%", "chance=10%"],
    exercise: ("What share of the cases did the top fifth cause?", "; finish; who")
  ) { result in
    guard let record = result.record, record.count > 0 else {
      return "\(result.cases)."
    }
    let first = record[1]
    let idle = record.ids.count { record[$0].offspring == 0 }
    let most =
      record.mostInfectious.map {
        $0.id == 1 ? ", the most of anyone" : ", but \($0.place) infected \($0.offspring)"
      } ?? ""
    return
      "\(first.place) was first and infected \(first.offspring)\(most). Of \(result.cases), \(idle) "
      + "infected no one. 'who \(record[record.count].place)' follows the last case back."
  }
}
