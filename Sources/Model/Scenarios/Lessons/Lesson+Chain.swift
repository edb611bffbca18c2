import Commands
import Epidemic

extension Lesson {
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
      """, variants: ["chance=60%", "chance=10%"]
  ) { (result: LessonResult) -> String in
    guard let record: CaseRecord = result.record, record.count > 0 else {
      return "\(result.cases)."
    }
    let (first, idle): (CaseRecord.Case, Int) = (
      record[1], record.ids.count { record[$0].offspring == 0 }
    )
    let most: String =
      record.mostInfectious.map {
        $0.id == 1 ? ", the most of anyone" : ", but \($0.place) infected \($0.offspring)"
      } ?? ""
    return
      "\(first.place) was first and infected \(first.offspring)\(most). Of \(result.cases), \(idle) "
      + "infected no one. 'who \(record[record.count].place)' follows the last case back."
  }
}
