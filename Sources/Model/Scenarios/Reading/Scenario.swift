import Commands
import Epidemic
import Platform

/// A scenario file that has been read, before its `${names}` have values.
package struct Scenario: Sendable {
  package struct Draft: Sendable {
    fileprivate let script: Script
    fileprivate let values: [String: String]
  }

  package static let format: Int = 4
  package static let largestFile: Int = 16 << 20
  package static let longestLine: Int = 512 << 10
  package static let mostCommands: Int = 500_000

  package let name: String
  /// The `${names}`, in lower case and in order of appearance.
  package private(set) var variables: [String] = []
  var origin: Script.Origin = .file
  /// Whether `save` wrote it.
  package private(set) var isSaved: Bool = false
  /// Whether its last `step N` stands for `finish`.
  package var runsToTheEnd: Bool = false
  private(set) var format: Int = Self.format
  private var defaults: [String: String] = [:]
  private var templates: [Template] = []
  private var renaming: Migration.Renaming = Migration.Renaming()
  /// Names the code page of a file that is not Unicode.
  let encodingRemark: String?

  package init(
    name: String, bytes: [UInt8], codePage: String = CodePage.western,
    monitor: WorkMonitor = WorkMonitor()
  ) throws(Refusal) {
    self.name = name
    let lines = try Refusal.naming(name) { try FileText(bytes, codePage: codePage) }
    encodingRemark = lines.remark(offering: "--encoding NAME, or encoding=NAME after 'load',")
    var known = Set<String>()
    for (index, text) in lines.enumerated() where !text.isEmpty {
      if index == 0 { isSaved = text.drop { $0 == "\u{FEFF}" }.hasPrefix(SavedRun.firstWords) }
      if monitor.isCancelled { throw Self.stopped }
      do throws(Refusal) {
        guard text.utf8.count <= Self.longestLine else { throw Self.lineTooLong }
        for template in try Template.split(text, line: index + 1) {
          // At once, since a newer format's other lines may make no sense here.
          guard template.name != "format" else {
            format = try Self.format(from: template)
            continue
          }
          guard templates.count < Self.mostCommands else { throw Self.tooManyCommands }
          templates.append(template)
          renaming.note(template.statement)
          for gap in template.gaps {
            if known.insert(gap.name).inserted { variables.append(gap.name) }
            defaults[gap.name] = defaults[gap.name] ?? gap.fallback
          }
        }
      } catch {
        throw error.located(in: name, line: index + 1)
      }
    }
    guard !templates.isEmpty else {
      throw Refusal("\(name) has no commands. Check that it is the right file.")
    }
  }

  /// Fills in the values and reads every command. `flags` beat the opening lines.
  package func script(
    values: [String: String] = [:], flags: Options = Options(), monitor: WorkMonitor = WorkMonitor()
  ) throws(Refusal) -> Script {
    try script(from: draft(values: values, monitor: monitor), flags: flags)
  }

  /// The commands with their values, to which no flag has been applied. One serves for any flags.
  package func draft(values: [String: String], monitor: WorkMonitor = WorkMonitor()) throws(Refusal)
    -> Draft
  {
    var script = Script(name: name, origin: origin, isSaved: isSaved, variables: variables)
    if let encodingRemark { script.warn(encodingRemark) }
    if let stray = values.keys.sorted().first(where: { !variables.contains($0) }) {
      let own = variables.prefix(10).map(\.quoted).listed(joinedBy: "and")
      let advice = variables.isEmpty ? "Mark a value with ${name=default}." : "It has \(own)."
      throw Refusal("\(name) has no value named \(stray.quoted). \(advice)")
    }
    try checkShares(in: values)
    // A long default that is used again and again must not fill the memory.
    var room = Self.largestFile
    for template in templates {
      if monitor.isCancelled { throw Self.stopped }
      do throws(Refusal) {
        let statement = try template.filled { gap throws(Refusal) in
          guard let value = values[gap.name] ?? gap.fallback ?? defaults[gap.name] else {
            throw Refusal("\(gap.name.quoted) has no value. Give it one with \(gap.name)=VALUE.")
          }
          room -= value.utf8.count
          guard room >= 0 else { throw Self.valuesTooLong }
          return value
        }
        try script.append(
          renaming.applied(to: Migration.bringUpToDate(statement, from: format)),
          line: template.line, using: template.gaps.map(\.name))
      } catch {
        let given = template.gaps.map(\.name).filter { values[$0] != nil }
        let hint = given.first.map { " Check the value \($0.quoted)." } ?? ""
        let remark = encodingRemark.map { " " + $0 } ?? ""
        throw Refusal("\(error)\(hint)\(remark)").located(in: name, line: template.line)
      }
    }
    return Draft(script: script, values: values)
  }

  package func script(from draft: Draft, flags: Options) throws(Refusal) -> Script {
    var script = draft.script
    if runsToTheEnd { script.finish() }
    for warning in renaming.warnings { script.warn(warning) }
    script.values = defaults.merging(draft.values) { $1 }
    Migration.bringUpToDate(&script, from: format)
    try script.apply(flags, given: Array(draft.values.keys))
    try script.check()
    if script.engine != .people, let obstacle = CountsObstacle(in: script, isSilent: flags.isSweep)
    {
      throw obstacle.refusal
    }
    return script
  }

  /// Refuses a number that would be one of people, where the default is a share.
  package func checkShares(in values: [String: String]) throws(Refusal) {
    for (name, value) in values.sorted(by: <) {
      guard let share = defaults[name], Quantity(share)?.unit == "%",
        let quantity = Quantity(value), !quantity.unit.hasPrefix("%"),
        let thousandths = quantity.value(
          times: 1_000, reading: value.contains(",") ? .groupSeparator : .decimalPoint)?.rounded,
        thousandths > 1_000 || thousandths == 1_000 && takesNoFraction(name, among: values)
      else { continue }
      throw Refusal(
        "\(name.quoted) is a share in \(self.name), \(share) by default, and \(value.quoted) has no %. "
          + "Add the %, or for a number of people change the default to one.")
    }
  }

  /// A chance does, and to it 1 is 100%.
  private func takesNoFraction(_ name: String, among values: [String: String]) -> Bool {
    let values = defaults.merging(values) { $1 }.merging([name: "0.5"]) { $1 }
    return templates.contains { template in
      template.gaps.contains { $0.name == name }
        && (try? Command(template.filled { values[$0.name] ?? "" })) == nil
    }
  }

  /// Its commands with these values filled in, without its comments, its spacing and its seed.
  package func outline(values: [String: String]) -> [String] {
    templates.filter { $0.name != ScenarioHeader.seed.rawValue }.compactMap {
      try? $0.filled { values[$0.name] ?? $0.fallback ?? "" }.text
    }
  }

  static let lineTooLong: Refusal = Refusal(
    "The line is longer than \(longestLine.asBytes). Split it into several commands.")
  private static let stopped: Refusal = Refusal("Stopped reading.")
  private static let tooManyCommands: Refusal = Refusal(
    "A scenario takes at most \(mostCommands.grouped) commands. Put several areas in one.")
  private static let valuesTooLong: Refusal = Refusal(
    "The values come to more than \(largestFile.asBytes) in all. Use shorter ones.")

  private static func format(from template: Template) throws(Refusal) -> Int {
    let words = try template.filled { $0.fallback ?? "" }.words
    let number = try WholeNumber.parse(
      words.dropFirst().joined(separator: " "), in: 1...1_000_000,
      advice: "Write 'format 1' to 'format \(format)', or leave the line out.")
    guard number > format else { return number }
    throw Refusal(
      "This file is format \(number), from a newer Contagion. This one reads up to format \(format): "
        + "update it to open the file.")
  }
}

extension Refusal {
  package func located(in file: String, line: Int) -> Refusal {
    Refusal("\(file):\(line): \(self)")
  }
}
