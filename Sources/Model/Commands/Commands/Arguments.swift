import Epidemic
import Runs

/// What follows a command's name, with the ways in which commands read it.
struct Arguments {
  let words: [String]
  let isForced: Bool
  let entry: CommandEntry
  /// What follows the colon, for a command that takes another.
  let action: Statement?

  var text: String { words.joined(separator: " ") }

  var misuse: Refusal { Refusal("Use it like this: \(entry.usage)") }

  func steps() throws(Refusal) -> Int? {
    guard !words.isEmpty else { return nil }
    if let condition = afterUntil {
      throw Refusal("Did you mean 'finish until \(Condition.guess(at: condition))'?")
    }
    return try WholeNumber.parse(text, in: 0...RunCommand.mostSteps, example: "10")
  }

  func finish() throws(Refusal) -> RunCommand {
    guard let condition = afterUntil else { return .finish(atMost: try steps()) }
    return .finishOnce(try Condition(parsing: condition) { "'finish until \($0)'" })
  }

  private var afterUntil: String? {
    words.first?.cleaned == "until" ? words.dropFirst().joined(separator: " ") : nil
  }

  /// `NAME AREA`.
  func tagging(_ treatment: (String) -> Treatment) throws(Refusal) -> Command {
    guard let first = words.first else { throw misuse }
    let name = try Names.parseTag(first)
    guard words.count > 1 else {
      throw Refusal("Say who, as in '\(treatment(name).rawValue) all' or with 'random 20%'.")
    }
    let areas = try AreaParser.parse(words.dropFirst().joined(separator: " "))
    return .run(.edit(Edit(treatment(name), areas)))
  }

  func person() throws(Refusal) -> Area? {
    guard !words.isEmpty else { return nil }
    let areas = (try? AreaParser.parse(text)) ?? []
    if areas == [.center] { return .center }
    if areas.count == 1, case .person = areas[0] { return areas[0] }
    throw Refusal("'who' takes one person, as in 'who 5,5', or nothing, for all the cases.")
  }

  func brush() throws(Refusal) -> Treatment {
    let names = Treatment.allCases.map(\.rawValue)
    let index = try Choice.index(of: words.first?.cleaned ?? "", among: names + ["tag", "untag"])
    guard words.count == (index < names.count ? 1 : 2) else { throw misuse }
    guard index >= names.count else { return Treatment.allCases[index] }
    let name = try Names.parseTag(words[1])
    return index == names.count ? .tag(name) : .untag(name)
  }

  func destination() throws(Refusal) -> Destination {
    guard words.count < 2 else { throw Refusal("Give one file name, in quotes if it has spaces.") }
    return Destination(path: try fileName(), isForced: isForced)
  }

  func figure() throws(Refusal) -> Destination {
    Destination(
      path: try fileName(), isForced: isForced, options: try FigureOptions(words.dropFirst()))
  }

  func scenario() throws(Refusal) -> ScenarioRequest {
    var request = ScenarioRequest(name: try fileName())
    for word in words.dropFirst() { try request.assign(word) }
    return request
  }

  /// One line of text, whatever was in it.
  func message() throws(Refusal) -> String {
    let line = text.replacingControls { _ in " " }
    guard line.unicodeScalars.count <= RunCommand.longestMessage else {
      throw Refusal(
        "A message takes at most \(RunCommand.longestMessage.grouped) characters. Shorten it.")
    }
    guard !line.cleaned.isEmpty else { throw misuse }
    return line
  }

  func runName() throws(Refusal) -> String {
    let name = try message()
    guard name.count <= RunCommand.longestRunName else {
      throw Refusal(
        "A run's name takes at most \(RunCommand.longestRunName) characters. Shorten it.")
    }
    return name
  }

  func chart() throws(Refusal) -> ViewCommand {
    var words = text.cleaned.replacing(",", with: " , ").split(separator: " ")
    let scale = words.last { $0 == "log" || $0 == "linear" }
    words.removeAll { $0 == "log" || $0 == "linear" }
    return .chart(
      curves: words.allSatisfy { $0 == "," } ? nil : try Metric.list(words.joined(separator: " ")),
      isLogarithmic: scale.map { $0 == "log" })
  }

  func scroll() throws(Refusal) -> ViewCommand {
    let heading: ScrollDirection = try Choice.parse(words.first ?? "")
    guard words.count > 1 else { return .scroll(heading, people: nil) }
    let amount = words.dropFirst().joined(separator: " ")
    return .scroll(
      heading, people: try WholeNumber.parse(amount, in: 1...1_000_000_000, example: "10"))
  }

  func setting() throws(Refusal) -> Command {
    guard !words.isEmpty else { return .query(.settings) }
    let (name, value) = text.nameAndValue
    switch name.replacingSpaces {
    case "defaults" where value.isEmpty: return .run(.set(.defaults))
    case "defaults": throw Refusal("'set defaults' takes no value.")
    case "period", "t": return .setPeriod(try Period(parsing: value))
    case "seed": throw Refusal("The seed changes with a new run. Use 'reset SEED'.")
    case "group-size", "groupsize", "n": throw Self.groupSizeIsFixed
    case "subgroups", "meets":
      throw Refusal("That is a command of its own. Use \(text.quoted), without 'set'.")
    default: break
    }
    return .run(.set(try Setting.change(named: name, to: value)))
  }

  func rerun() throws(Refusal) -> Rerun {
    var rerun = Rerun()
    var rest = text.assignments[...]
    if let first = rest.first, !first.contains("=") {
      rest.removeFirst()
      guard first == "new" || first.allSatisfy(\.isDigit) else { throw misuse }
      rerun.seed = first == "new" ? .next : .given(try WholeNumber.parseSeed(first))
    }
    for assignment in rest {
      let (name, value) = assignment.nameAndValue
      switch name.replacingSpaces {
      case "seed": rerun.seed = .given(try WholeNumber.parseSeed(value))
      case "period", "t": throw Refusal("T is no part of a run. Use 'set period \(value)'.")
      case "group-size", "groupsize", "n": throw Self.groupSizeIsFixed
      default: rerun.settings.append(try Setting.change(named: name, to: value))
      }
    }
    return rerun
  }

  /// `by N: COMMAND`. The word `end` after N says that no step had followed.
  func pendingEntry() throws(Refusal) -> Journal.Entry {
    let isEnd = words.last?.cleaned == "end"
    guard let action, words.count > (isEnd ? 1 : 0) else { throw misuse }
    let step = try WholeNumber.parse(
      words.dropLast(isEnd ? 1 : 0).joined(separator: " "), in: 0...RunCommand.lastStep,
      example: "20")
    guard let event = try Command(action).event, action.name != "by",
      event.change?.isOfTheStart != true
    else {
      throw Refusal("'by' takes an edit, a plan or a say, such as 'by 20: vaccinate row 5'.")
    }
    return Journal.Entry(event, at: step, isFollowed: !isEnd)
  }

  private static let groupSizeIsFixed: Refusal = Refusal(
    "GroupSize is set on the parameter screen. 'back' goes there.")

  func fileName() throws(Refusal) -> String {
    guard let name = words.first, !name.isEmpty else { throw misuse }
    guard !name.utf8.contains(0) else { throw Refusal("A file name cannot hold a NUL. Retype it.") }
    return name
  }
}
