import Epidemic
import Runs

/// Something that can be followed from step to step.
package enum Curve: Hashable, Sendable {
  case state(DisplayState)
  case newCases, totalCases, totalDead, reproduction
  /// Those who fall sick, and those who die, in a step. Only data name these.
  case onsets, newDead
  /// One that a run records only when asked, such as `dead in elderly`.
  case area(Count)

  package static let mostInAList: Int = 16
  /// Those that every run records.
  package static let all: [Curve] =
    DisplayState.allCases.map(Curve.state) + [.newCases, .totalCases, .totalDead, .reproduction]

  /// As in `status`, CSV files and `chart`.
  package var name: String {
    switch self {
    case .state(let look): look.name
    case .newCases: "new_cases"
    case .totalCases: "total_cases"
    case .totalDead: "total_dead"
    case .onsets: "onsets"
    case .newDead: "new_dead"
    case .reproduction: "r"
    case .area(let count): count.text
    }
  }

  /// For a picture.
  package var words: String {
    switch self {
    case .newCases: "new cases"
    case .totalCases: "cases so far"
    case .totalDead: "deaths so far"
    case .newDead: "new deaths"
    case .reproduction: "R"
    case .state, .onsets, .area: name
    }
  }

  /// What it adds up, or counts the new ones of.
  package var flow: Flow? {
    switch self {
    case .newCases, .totalCases: .cases
    case .onsets: .onsets
    case .newDead, .totalDead, .state(.dead): .deaths
    case .state, .reproduction, .area: nil
    }
  }

  /// Whether it counts what is new in a stretch of steps.
  package var isNew: Bool { [.newCases, .onsets, .newDead].contains(self) }

  package var count: Count? { if case .area(let count) = self { count } else { nil } }

  /// Curves apart by commas. A comma between two numbers belongs to an area.
  package static func columns(in text: String) throws(Refusal) -> [Curve] {
    var parts: [String] = []
    for part in text.split(separator: ",").map(\.cleaned) {
      if let last: String = parts.last, part.first?.isDigit == true || part.first == "*" {
        parts[parts.count - 1] = last + "," + part
      } else {
        parts.append(part)
      }
    }
    guard (1...mostInAList).contains(parts.count) else {
      throw Refusal("Name 1 to \(mostInAList) curves, such as sick,dead.")
    }
    return try parts.map { (part: String) throws(Refusal) -> Curve in
      if let curve: Curve = named(part) { return curve }
      return .area(try Count(parsing: part))
    }
  }

  /// For `chart`, where bare names may be apart by spaces too, and each counts once.
  package static func list(_ text: String) throws(Refusal) -> [Curve] {
    let parts: [String] = text.cleaned.split(separator: ",").map { (part: Substring) -> String in
      let words: [String] = part.split(separator: " ").map(String.init)
      let areNames: Bool = words.allSatisfy { named($0) != nil || (try? Names.parseTag($0)) != nil }
      return words.joined(separator: areNames ? "," : " ")
    }
    // Far more than the limit may come to fewer, once each is counted once.
    var seen: Set<String> = []
    let names: [String] = parts.joined(separator: ",").split(separator: ",").map(String.init)
    let distinct: [String] = names.filter {
      named($0).map { seen.insert($0.name).inserted } ?? true
    }
    return try columns(in: distinct.joined(separator: ","))
  }

  /// `nil` where there is no estimate of R, and for what one sample cannot tell.
  package func value(in sample: StepCounts) -> Double? {
    switch self {
    case .state(let look): Double(sample.census.count(of: look))
    case .newCases: Double(sample.newCases)
    case .totalCases: Double(sample.totalCases)
    case .totalDead: Double(sample.totalDead)
    case .reproduction: sample.reproductionNumber
    case .onsets, .newDead, .area: nil
    }
  }

  static func named(_ word: String) -> Curve? {

    let name: String = String(word.map { $0 == "-" ? "_" : $0 })
    return all.first { $0.name == name }
  }
}
