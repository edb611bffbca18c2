import Epidemic
import Runs

extension Metric {
  package static let mostInAList: Int = 16
  /// The rows that are no area, as a name would spell them. No tag or subgroup can take one.
  package static let keywords: [String] = all.filter(\.areas.isEmpty).map(\.name.replacingSpaces)

  /// A row, or an area with no `random`.
  package init(parsing text: String) throws(Refusal) {
    let sides = text.cleaned.split(separator: " on ").map(String.init)
    if let row = Self.named(text) {
      self = row
    } else if sides.count == 2, let row = Self.named(sides[0], among: [.newCases, .totalCases]) {
      self = row.on(try Layer.parseName(sides[1]))
    } else if let row = Self.named(String(text.cleaned.prefix { $0 != " " })), text.contains("_") {
      throw Refusal(
        "\(row.name.quoted) is counted for everyone. For an area, name a state, as in 'sick in north'."
      )
    } else {
      self = .people(try AreaParser.parseDefinite(text))
    }
  }

  package static func named(_ text: String, among rows: [Metric] = all) -> Metric? {
    let wanted = text.cleaned.replacingSpaces
    return rows.first { $0.name.replacingSpaces == wanted }
  }

  /// As it is typed, and as it heads a column.
  package var name: String {
    key ?? layer.map { "\(isNew ? "new" : "total")_cases on \($0)" } ?? areas.text
  }

  /// For a picture.
  package var words: String { ownWords ?? name }

  /// For a table. It is empty if there is no value.
  package func text(in sample: StepCounts) -> String { value(in: sample)?.text ?? "" }

  /// Metrics apart by commas. A comma between two numbers belongs to an area.
  package static func columns(in text: String) throws(Refusal) -> [Metric] {
    var parts: [String] = []
    for part in text.split(separator: ",").map(\.cleaned) {
      if let last = parts.last, part.first?.isDigit == true || part.first == "*" {
        parts[parts.count - 1] = last + "," + part
      } else {
        parts.append(part)
      }
    }
    guard (1...mostInAList).contains(parts.count) else {
      throw Refusal("Name 1 to \(mostInAList) curves, such as sick,dead.")
    }
    return try parts.map(Metric.init(parsing:))
  }

  /// For `chart`, where bare names may be apart by spaces too, and each counts once.
  package static func list(_ text: String) throws(Refusal) -> [Metric] {
    let names = text.cleaned.split(separator: ",").flatMap { part in
      let words = part.split(separator: " ").map(String.init)
      let areNames =
        (try? Metric(parsing: String(part)))?.layer == nil
        && words.allSatisfy { named($0) != nil || (try? Names.parseTag($0)) != nil }
      return areNames ? words : [words.joined(separator: " ")]
    }
    // Far more than the limit may come to fewer, once each is counted once.
    var seen: Set<Metric> = []
    let distinct = names.filter { named($0).map { seen.insert($0).inserted } ?? true }
    return try columns(in: distinct.joined(separator: ","))
  }
}
