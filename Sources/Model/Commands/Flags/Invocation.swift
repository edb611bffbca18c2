import Epidemic

/// The command line, read and checked.
package struct Invocation: Equatable, Sendable {
  package enum Mode: String, CaseIterable, Sendable {
    case interactive = ""
    case run, sweep, report, data, fit, examples

    package var usage: String {
      switch self {
      case .interactive: "contagion [FILE] [FLAGS]"
      case .run: "contagion run FILE... [FLAGS]"
      case .sweep: "contagion sweep FILE... --vary NAME=VALUES [FLAGS]"
      case .report: "contagion report FILE... [FLAGS]"
      case .data: "contagion data FILE [FLAGS]"
      case .fit: "contagion fit FILE --data FILE --vary NAME=FROM..TO [FLAGS]"
      case .examples: "contagion examples"
      }
    }

    package var summary: String {
      switch self {
      case .interactive: "Opens the simulator, with a scenario or lesson ready to play if given."
      case .run: "Runs each scenario with no clock or screen, and prints its final status."
      case .sweep: "Repeats a scenario for many values and seeds, on all cores."
      case .report: "Sums up the results files or shards of a sweep, with no run repeated."
      case .data: "Prints the counts that it reads in a CSV file, or in school, as step,value."
      case .fit: "Finds the values with which a scenario comes closest to real counts."
      case .examples: "Lists the lessons that open by name."
      }
    }

    /// Whether its files are tables, and not a scenario.
    package var readsTables: Bool { self == .data || self == .report }

    fileprivate var takesManyScenarios: Bool { self == .run || self == .sweep }
  }

  /// Something to answer instead of running.
  package enum Question: Sendable { case help, version }

  package static let version: String = "2.0.0"

  package private(set) var mode: Mode = .interactive
  package var question: Question? { options.question }
  package internal(set) var options: Options = Options()

  /// `arguments` leaves out the program's name.
  package init(arguments: [String], isFile: (String) -> Bool = { _ in false }) throws(Refusal) {
    var rest = arguments[...]
    var operands: [String] = []
    var flags: [Flag] = []
    while question == nil, let argument = rest.popFirst() {
      if argument == "--" {
        operands += rest
        break
      } else if mode.takesManyScenarios, isFile(argument) {
        // However it is named, a file that `*` brings in is no flag and no value.
        operands.append(argument)
      } else if let flag = Self.asFlag(argument) {
        flags.append(try read(flag, followedBy: &rest))
      } else if operands.isEmpty, mode == .interactive, argument.cleaned == "help" {
        options.question = .help
      } else if operands.isEmpty, mode == .interactive,
        let named = Mode(rawValue: argument.cleaned),
        named != .interactive
      {
        mode = named
      } else {
        operands.append(argument)
      }
    }
    guard question == nil else { return }

    if let stray = flags.first(where: { !$0.modes.contains(mode) }),
      let home = Mode.allCases.first(where: stray.modes.contains)
    {
      throw Refusal("--\(stray.name) does not apply here. It belongs to: \(home.usage)")
    }
    options.isSweep = mode == .sweep || mode == .fit
    if mode.readsTables {
      try read(tables: operands)
    } else {
      try read(operands: operands, isFile: isFile)
    }
    if options.scenario.name.isEmpty { try checkSettings() }
  }

  /// With no scenario, only the factor is still to be chosen.
  private func checkSettings() throws(Refusal) {
    let widest = Rule(infectionFactor: Rule.infectionFactors.upperBound)
    let rule = widest.with(options.settings)
    try Refusal.naming("--r0") { try rule.check { _ in options.subgroups != nil } }
  }

  /// `nil` for an operand. A word processor's dash stands for the hyphens that it replaced.
  private static func asFlag(_ argument: String) -> String? {
    guard let first = argument.first, "-–—".contains(first), argument.count > 1 else { return nil }
    guard first != "-" else { return argument }
    return (argument.count == 2 ? "-" : "--") + argument.dropFirst().drop { $0 == "-" }
  }

  private mutating func read(tables: [String]) throws(Refusal) {
    guard !tables.isEmpty else { throw Refusal("Name a CSV file. Use: \(mode.usage)") }
    guard tables.count == 1 || mode == .report else {
      throw Refusal("\(tables[1].quoted) is one argument too many. Use: \(mode.usage)")
    }
    options.files = tables
  }

  private mutating func read(operands: [String], isFile: (String) -> Bool) throws(Refusal) {
    options.scenario.name = operands.first ?? ""
    options.scenarioNames = Array(operands.prefix(1))
    for extra in operands.dropFirst(mode == .examples ? 0 : 1) {
      // No value's name has a slash, so `./a=b.txt` is a file.
      if mode.takesManyScenarios, extra.first(where: "=/".contains) != "=" || isFile(extra) {
        options.scenarioNames.append(extra)
        continue
      }
      guard extra.contains("="), mode != .examples else {
        throw Refusal("\(extra.quoted) is one argument too many. Use: \(mode.usage)")
      }
      try options.scenario.assign(extra)
    }
    let needsFile = [.run, .sweep, .fit].contains(mode) || !options.scenario.values.isEmpty
    if options.scenarioNames.contains("") || needsFile && operands.isEmpty {
      throw Refusal("Name a scenario file or a lesson. Use: \(mode.usage)")
    }
  }

  /// For flags that people try, whose nearest spelling would mislead.
  private static let wishes: [String: String] = [
    "seeds": "--runs N repeats a sweep with N seeds, and --seed N gives one.",
    "csv": "A sweep writes its table with --out FILE, and --json works with run too.",
  ]

  private mutating func read(
    _ argument: String, followedBy rest: inout ArraySlice<String>
  ) throws(Refusal) -> Flag {
    let isLong = argument.hasPrefix("--")
    let written = isLong ? argument.prefix { $0 != "=" } : argument.prefix(2)
    let name = written.dropFirst(isLong ? 2 : 1).cleaned
    let attached = argument.dropFirst(written.count)
    let named = Flag.all.filter {
      isLong ? $0.name == name || $0.aliases.contains(name) : $0.letter.map(String.init) == name
    }
    // `--time` is a setting, and where there are data it also names their column.
    let isSetting = (attached.isEmpty ? rest.first : String(attached.dropFirst())) == "continuous"
    let found = named.last { $0.modes.contains(mode) && !isSetting } ?? named.first
    // `-threads` is a long flag short of a hyphen, and not `-t hreads`.
    guard let flag = found, isLong || attached.first?.isLetter != true else {
      let advice =
        Self.wishes[name]
        ?? Spelling.advice(
          for: "--" + argument.drop { $0 == "-" }.prefix { $0 != "=" }.cleaned,
          among: Flag.all.map { "--" + $0.name }, otherwise: "--help lists them.")
      throw Refusal("\(argument.quoted) is not a flag. \(advice)")
    }
    var value = attached.isEmpty ? nil : String(attached.dropFirst(attached.first == "=" ? 1 : 0))
    if flag.placeholder == nil {
      guard value == nil else { throw Refusal("--\(flag.name) takes no value. Leave it out.") }
    } else {
      if value == nil, rest.first?.hasPrefix("--") == false { value = rest.popFirst() }
      guard value?.isEmpty == false else {
        throw Refusal("\(written) needs a value: \(flag.usage)")
      }
    }
    try Refusal.naming("--" + flag.name) { try flag.apply(&options, value ?? "") }
    return flag
  }
}
