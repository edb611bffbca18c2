import Commands
import Epidemic
import Runs

/// A scenario with its values filled in: how the run starts, and the commands that follow.
package struct Script: Sendable {
  package struct Line: Sendable {
    package let number: Int
    package var command: Command
    /// The `${names}` in it.
    var variables: [String] = []
  }

  package enum Origin: Sendable { case file, lesson, lastRun }

  package let name: String
  package let origin: Origin
  /// Whether `save` wrote it. Such a file holds only what a run has been through, so none of it is refused.
  package let isSaved: Bool
  package private(set) var parameters: Parameters = Parameters()
  /// `nil` if neither the file nor a flag gives one.
  package private(set) var seed: UInt64? = nil
  /// The seed on the file's own opening line.
  package private(set) var ownSeed: UInt64? = nil
  /// Of where the scenario and its flags undo each other.
  package private(set) var warnings: [String] = []
  package private(set) var setsPeriod: Bool = false
  package private(set) var engine: EngineKind = .people
  package private(set) var lines: [Line] = []
  /// Those of every line, and of the flags.
  package private(set) var names: Names = Names()
  package private(set) var survey: ScriptSurvey = ScriptSurvey()
  /// Made once, since a cartogram takes a while.
  package private(set) var layout: GroupLayout = GroupLayout(size: 1)
  package internal(set) var values: [String: String] = [:]
  let variables: [String]
  private var isOpening: Bool = true
  /// Holds what the lines so far make of the model.
  private var modelSoFar: Rule = Rule()
  /// Whether a line so far names a file of subgroups or of who meets whom, so that the rest must wait for it.
  private var readsATable: Bool = false
  /// The opening `meets` rows, which wait for the flags to settle the subgroups.
  private(set) var meetsRows: [(line: Int, row: LabelledMeets)] = []
  /// How many of `lines` stand among the opening ones.
  private var openingLineCount: Int = 0
  /// What the opening lines set, and the `${names}` that each uses.
  private(set) var opening: [(line: Int, setting: String, values: [String])] = []
  /// The settings among them.
  private(set) var openingSettings: [Line] = []

  init(name: String, origin: Origin, isSaved: Bool, variables: [String]) {
    self.name = name
    self.origin = origin
    self.isSaved = isSaved
    self.variables = variables
  }

  /// With all of its lines.
  package var model: OwnModel { modelSoFar.model }

  /// The empty run that the commands start from.
  package func journal(seed: UInt64) -> Journal {
    Journal(layout, seed: seed, startingRule: parameters.rule, engine: engine)
  }

  /// For any but `people`, it must have no `CountsObstacle`.
  package func running(on engine: EngineKind) -> Script {
    var script = self
    script.engine = engine
    return script
  }

  /// Enough to learn at which step each edit happens, and whether any step follows the last.
  package var withoutLastSteps: Script {
    var shorter = self
    var firstSteps: Int?
    trimming: while let last = shorter.lines.last {
      switch last.command {
      case .run(.step(0)), .run(.finish(atMost: 0)), .query(.status): break
      case .run(.step), .run(.finish), .run(.finishOnce), .wait: firstSteps = last.number
      default: break trimming
      }
      shorter.lines.removeLast()
    }
    if let firstSteps { shorter.lines.append(Line(number: firstSteps, command: .run(.step(1)))) }
    shorter.survey = ScriptSurvey(shorter.lines, under: parameters.rule)
    return shorter
  }

  /// If it only makes edits and settings, and then takes steps: the lines before those, and the most steps.
  package var startAndSteps: (start: Script, steps: Int)? {
    guard survey.leavesStartOnce, let last = lastSteps else { return nil }
    var start = self
    start.lines.removeSubrange(last...)
    return switch lines[last].command {
    case .run(.step(let steps)), .run(.finish(let steps?)): (start, steps)
    case .run(.finish) where !survey.letsPeopleCatchItAgain: (start, .max)
    default: nil
    }
  }

  /// The place among `lines` of the last that takes steps.
  package var lastSteps: Int? { lines.lastIndex(where: \.command.takesSteps) }

  /// Makes its last steps a `finish`. It must come before `check`, which surveys the lines.
  mutating func finish() {
    guard let index = lastSteps else { return }
    lines[index].command = .run(.finish(atMost: nil))
  }

  mutating func append(_ statement: Statement, line: Int, using values: [String]) throws(Refusal) {
    if let (header, value) = try ScenarioHeader.read(statement) {
      guard isOpening else { throw Refusal("Move '\(header.rawValue)' above the first command.") }
      switch header {
      case .seed: ownSeed = try WholeNumber.parseSeed(value)
      case .groupSize: parameters.groupSize = try Field.parseGroupSize(value)
      }
      return opening.append((line, header.rawValue, values))
    }
    let command = try Command(statement)
    if let event = command.event { names.add(event) }
    if case .run(.set(let change)) = command, case .model(let own) = change {
      try modelSoFar.model.check(adding: own)
      modelSoFar = change.applied(to: modelSoFar)
    }
    switch command {
    case .run(.subgroups(.given(let subgroups))) where isOpening && !readsATable:
      parameters.subgroups = subgroups
      opening.append((line, "subgroups", values))
    case .run(.meets(.row(let row))) where isOpening && !readsATable: meetsRows.append((line, row))
    case .run(.set(let change)) where isOpening:
      parameters.rule = change.applied(to: parameters.rule)
      openingSettings.append(Line(number: line, command: command, variables: values))
      if !values.isEmpty { opening.append((line, change.name, values)) }
    case .setPeriod(let period) where isOpening:
      parameters.period = period
      setsPeriod = true
      if !values.isEmpty { opening.append((line, "period", values)) }
    case .screen(.help):
      // No one reads it here, and its text would be held for every line that asks.
      break
    default:
      switch command {
      case .run(.subgroups(.file)), .run(.meets(.file)): readsATable = true
      case .run(.say), .run(.overlay), .query(.highlight), .run(.subgroups), .run(.meets): break
      case .view(let look) where look.isPartOfAScenario: break
      default: isOpening = false
      }
      lines.append(Line(number: line, command: command, variables: values))
      if isOpening { openingLineCount = lines.count }
    }
  }

  /// Puts another command in the place of each. It must come before the flags are applied.
  mutating func rewrite(_ transform: (Command) -> Command) {
    for index in lines.indices { lines[index].command = transform(lines[index].command) }
    for index in openingSettings.indices {
      openingSettings[index].command = transform(openingSettings[index].command)
    }
    parameters.rule = Rule().with(openingSettings.flatMap(\.command.ruleChanges))
  }

  mutating func warn(_ text: String) { warnings.append("\(name): \(text)") }

  /// `given` names the values that the user has chosen.
  mutating func apply(_ flags: Options, given: [String]) throws(Refusal) {
    try applyTables(of: flags)
    seed = flags.seed ?? ownSeed
    engine = flags.engine ?? .people
    if engine == .equations { parameters.rule = parameters.rule.keepingTimeContinuous }
    setsPeriod = setsPeriod || flags.period != nil
    let overrides = Overrides(script: self, flags: flags)
    try overrides.check(given: given)
    warnings += overrides.warnings
  }

  /// A flag's table takes the place of the opening lines', which then need no file.
  private mutating func applyTables(of flags: Options) throws(Refusal) {
    var found: [String] = []
    parameters = try flags.applied(to: parameters) { found.append($0) }
    layout = parameters.layout
    lines[..<openingLineCount].removeAll {
      switch $0.command {
      case .run(.subgroups): flags.subgroups != nil
      case .run(.meets): flags.meets != nil
      default: false
      }
    }
    var table: MeetsTable?
    for (line, row) in meetsRows where flags.meets == nil {
      do { (table, found) = try row.table(among: parameters.subgroups, over: table) } catch {
        throw error.located(in: name, line: line)
      }
    }
    if table != nil { parameters.rule = parameters.rule.with([.assign(\.meets, table)]) }
    warnings += isSaved ? [] : found
  }

  /// Of an R0 on a grid, capped chances and idle settings, for whoever runs it with no screen.
  package var ruleWarnings: [String] {
    let idle = isSaved ? [] : survey.warnings(ofIdleSettingsAmong: names)
    return (survey.warnings + idle).map { "\(name): \($0)" }
  }

  /// Refuses what only the whole script shows to be wrong.
  mutating func check() throws(Refusal) {
    parameters.rule = parameters.rule.among(layout)
    names.start(under: parameters.rule, among: parameters.subgroups)
    survey = ScriptSurvey(lines, under: parameters.rule)
    if !isSaved { try checkModel() }
    do {
      // Later lines of the model may bring an R0 within reach.
      if modelSoFar.model == parameters.rule.model {
        try parameters.rule.check { survey.hasSubgroups || names.isTaken($0) }
      }
      if !survey.hasSubgroups { try names.check(parameters.rule, knowing: names.declared) }
    } catch {
      guard isSaved else { throw Refusal("\(name): \(error)") }
      warn("Opened as it was saved, though: \(error)")
    }
    let known = names.all.union(modelSoFar.model.names)
    for line in lines {
      // Another scenario may bring tags of its own.
      if case .load = line.command { return }
      if case .play = line.command { return }
      if case .run(.subgroups) = line.command { return }
      for tag in line.command.event?.areas.flatMap(\.tagNames) ?? [] {
        do { try Names.check(tag, among: known) } catch {
          throw error.located(in: name, line: line.number)
        }
      }
    }
  }

  /// As it is at the first step. It blames the last line that has the name in question.
  private func checkModel() throws(Refusal) {
    let early = openingSettings + lines.prefix { !$0.command.takesSteps }
    let changes = early.dropFirst(openingSettings.count).flatMap(\.command.ruleChanges)
    // Another scenario may bring a model of its own.
    guard !survey.isOpenEnded || !modelSoFar.model.isEmpty,
      let problem = parameters.rule.with(changes).among(layout).modelProblem(
        moved: names.destinations)
    else { return }
    let line = early.last { line in
      guard case .run(.set(let change)) = line.command else { return false }
      let text = if case .model(let own) = change { own.text } else { change.text }
      return text.split { " :,".contains($0) }.contains(problem.name[...])
    }
    throw problem.refusal.located(in: name, line: line?.number ?? early.last?.number ?? 1)
  }
}

/// An opening line that only a file can have: `group-size N` or `seed N`.
enum ScenarioHeader: String, CaseIterable {
  case groupSize = "group-size"
  case seed

  /// `nil` for a command. Like a setting, a header may have `set` before it or `=` after its name.
  static func read(_ statement: Statement) throws(Refusal) -> (Self, value: String)? {
    let command = CommandEntry.named(statement.name)?.name
    guard command == nil || command == "set" else { return nil }
    let text = statement.words.dropFirst(command == nil ? 0 : 1).joined(separator: " ")
    let (word, value) = text.nameAndValue
    if let header = word == "groupsize" ? .groupSize : Self(rawValue: word.replacingSpaces) {
      return (header, value)
    }
    let headers = allCases.map(\.rawValue) + ["format"]
    guard command == nil,
      let meant = Spelling.nearest(to: word, among: CommandEntry.all.map(\.name) + headers),
      headers.contains(meant)
    else { return nil }
    throw Refusal("\(word.quoted) is not a command. Did you mean '\(meant) N'?")
  }
}
