/// What `help` says about one thing.
package enum HelpTopic {
  static var names: [String] {
    CommandEntry.all.map(\.name) + ["areas", "period"] + Setting.all.map(\.name)
      + Glossary.terms.map { String($0.key.prefix { $0 != " " }) }
  }

  package static func lines(about text: String) throws(Refusal) -> [String] {
    let name = text.cleaned
    if let entry = CommandEntry.named(name) { return lines(about: entry) }
    if let setting = Setting.named(name) {
      return ["set \(setting.name) \(setting.placeholder)", setting.summary]
        + ["Default: \(setting.defaultValue)"]
    }
    switch name {
    case "area", "areas": return areas
    case "period", "t": return ["set period TIME", Period.summary]
    default:
      if let lines = Glossary.lines(about: name) { return lines }
      let advice = Spelling.advice(for: name, among: names, otherwise: "'help' alone has it all.")
      throw Refusal("There is no help on \(name.quoted). \(advice)")
    }
  }

  private static func lines(about entry: CommandEntry) -> [String] {
    var lines = [entry.usage, entry.summary]
    if !entry.aliases.isEmpty { lines.append("Also: " + entry.aliases.joined(separator: ", ")) }
    if let example = entry.example { lines.append("Example: " + example) }
    if case .areas = entry.completions { lines += areas }
    if case .conditions = entry.completions { lines += Glossary.lines(about: "conditions") ?? [] }
    if entry.name == "settings" { lines += Setting.all.map { "\($0.name): \($0.summary)" } }
    if entry.name == "plans" {
      lines += CommandEntry.plans.filter { $0.syntax == .action }.map(\.usage)
    }
    return lines
  }

  private static var areas: [String] {
    Manual.areas.map { form in
      let examples = form.terms.joined(separator: " | ")
      return examples + String(repeating: " ", count: max(2, 27 - examples.count)) + form.meaning
    }
  }
}
