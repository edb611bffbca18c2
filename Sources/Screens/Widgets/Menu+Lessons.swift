import Scenarios

extension Menu {
  package static var lessons: Menu {
    let rows: [Row] = Syllabus.units.enumerated().flatMap { (index, unit) -> [Row] in
      unit.entries.map {
        Row(
          name: $0.lesson.name, value: $0.lesson.title,
          meaning: "Part \(index + 1), \(unit.title). Exercise: \($0.exercise) Type: \($0.command)")
      }
    }
    return Menu("Lessons", rows: rows, buttons: ["Open"], isAdjustable: false)
  }
}
