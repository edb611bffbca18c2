import Epidemic
import Runs

extension Condition {
  /// `form` puts a condition into the command that was meant, for advice.
  init(parsing text: String, in form: (String) -> String) throws(Refusal) {
    let text = text.cleaned.replacing("≥", with: ">=").replacing("≤", with: "<=")
    let signs = text.drop { !"<>=".contains($0) }.prefix { "<>=".contains($0) }
    guard let comparison = Comparison(rawValue: String(signs)) else {
      throw Refusal("A condition compares with >, >=, < or <=. Use \(form(Self.guess(at: text))).")
    }
    let (count, level) = (text[..<signs.startIndex].cleaned, text[signs.endIndex...].cleaned)
    guard !count.isEmpty, !level.isEmpty, !level.contains(where: "<>=".contains) else {
      throw Refusal("A condition is one count and one level. Use \(form("sick > 200")).")
    }
    let metric = try Metric(parsing: count)
    guard metric.countsPeople else {
      let scale = ["": Int(metric.unitsInOne)]
      guard let (units, isExact) = Quantity(level)?.value(in: scale, reading: .decimalPoint),
        isExact, units <= RunCommand.lastStep
      else {
        let number = metric.places > 0 ? "a number to at most three decimals" : "a whole number"
        throw Refusal("A level of \(metric.name) is \(number). Use \(form(metric.name + " >= 1")).")
      }
      self.init(metric, comparison, .people(units))
      return
    }
    let advice = "A level is a number, a share or 'capacity'. Use \(form("sick > 200"))."
    self.init(
      metric, comparison, level == "capacity" ? nil : try Amount(parsing: level, advice: advice))
  }

  package var text: String {
    var written = level?.text ?? "capacity"
    if case .people(let units) = level { written = units.decimal(places: metric.places) }
    return "\(metric.name) \(comparison.rawValue) \(written)"
  }

  /// The user's own count and level with a sign between them, if they can be told apart.
  static func guess(at text: String) -> String {
    if let condition = try? strictly(text) { return condition }
    let words = text.cleaned.split { " <>=".contains($0) }.map(String.init)
    let count = words.dropLast().filter { !["is", "over", "above", "reaches"].contains($0) }
    let meant =
      "\(count.joined(separator: " ")) \(text.contains("=") ? ">=" : ">") \(words.last ?? "")"
    return (try? strictly(meant)) ?? "sick > 200"
  }

  private static func strictly(_ text: String) throws(Refusal) -> String? {
    let signs = text.drop { !"<>=".contains($0) }.prefix { "<>=".contains($0) }
    guard Comparison(rawValue: String(signs)) != nil, text.count < 80 else { return nil }
    return try Condition(parsing: text) { $0 }.text
  }
}

extension Amount {
  init(parsing text: String, advice: String) throws(Refusal) {
    guard text.hasSuffix("%") else {
      self = .people(try WholeNumber.parse(text, in: 0...RunCommand.lastStep, advice: advice))
      return
    }
    guard let share = try? Chance(parsing: text) else { throw Refusal(advice) }
    self = .share(share)
  }

  package var text: String {
    switch self {
    case .people(let count): String(count)
    case .share(let share): share.text
    }
  }
}
