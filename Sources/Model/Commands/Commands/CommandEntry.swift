import Epidemic
import Runs

/// A row of the command table: all that is known of a command apart from what it does.
package struct CommandEntry: Sendable {
  package enum Syntax: Sendable {
    case words
    /// One piece of text, in which quotes are punctuation.
    case sentence
    /// A file's name. With `options` it may be followed by `name="two words"`.
    case file, options
    /// A colon and another command follow the arguments.
    case action
  }

  /// What Tab offers after the name.
  package enum Completions: Sendable {
    case words([String])
    case areas, conditions, settings, rerun, helpTopics, fileNames, scenarios, overlays, subgroups,
      meets
  }

  /// The name and its arguments, such as `step [N]`.
  package let usage: String
  package let name: String
  package let aliases: [String]
  package let summary: String
  package let example: String?
  package let completions: Completions
  /// How the line is cut into its arguments.
  package let syntax: Syntax
  fileprivate let parse: @Sendable (Arguments) throws -> Command

  init(
    _ usage: String, aliases: [String] = [], _ summary: String,
    example: String? = nil, completions: Completions = .words([]), syntax: Syntax = .words,
    parse: @escaping @Sendable (Arguments) throws -> Command
  ) {
    self.usage = usage
    name = String(usage.prefix { $0 != " " })
    self.aliases = aliases
    self.summary = summary
    self.example = example
    self.completions = completions
    self.syntax = syntax
    self.parse = parse
  }

  /// A command that takes no arguments.
  init(_ name: String, aliases: [String] = [], _ summary: String, is command: Command) {
    self.init(name, aliases: aliases, summary) { given in
      if given.words.isEmpty { return command }
      throw Refusal("'\(name)' takes nothing after it. Separate commands with ';'.")
    }
  }

  var canBeForced: Bool { if case .fileNames = completions { true } else { false } }

  /// Whether its arguments are the user's own words, in which a `#` may stand.
  package var takesText: Bool { syntax != .words && syntax != .action }

  /// Finds an entry by its name or an alias, with or without a trailing `!`.
  package static func named(_ word: String) -> CommandEntry? {
    byName[word.utf8.last == UInt8(ascii: "!") ? String(word.dropLast()) : word]
  }

  static var settingNames: [String] {
    ["period"] + Setting.all.map(\.name) + ["susceptibility", "escape", "defaults"]
  }

  static func unknown(_ statement: Statement) -> Refusal {
    let name = statement.name
    let text = statement.words.joined(separator: " ").cleaned
    let advice: String
    if case let latin = KeyboardLayouts.latin(text), latin != text,
      let meant = Statement.split(latin).first, named(meant.name) != nil
    {
      advice = "Did you mean \(latin.quoted)? Check the keyboard's language."
    } else if let instead = Glossary.advice(insteadOf: name) {
      advice = instead
    } else if Setting.named(name) != nil || name == "period" {
      advice = "Did you mean \(("set " + text).quoted)?"
    } else if let areas = try? AreaParser.parse(text),
      areas.allSatisfy({ $0.isShape || $0.isRandom })
    {
      advice = "Did you mean \(("infect " + text).quoted)?"
    } else {
      advice = Spelling.advice(
        for: name, among: all.map(\.name) + all.flatMap(\.aliases).filter { $0.count > 1 },
        otherwise: "'help' lists them.")
    }
    return Refusal("\(statement.words[0].quoted) is not a command. \(advice)")
  }

  private static let byName: [String: CommandEntry] = Dictionary(
    uniqueKeysWithValues: all.flatMap { entry in ([entry.name] + entry.aliases).map { ($0, entry) }
    })
}

extension Command {
  package init(_ statement: Statement) throws(Refusal) {
    let name = statement.name
    guard let entry = CommandEntry.named(name) else { throw CommandEntry.unknown(statement) }
    let isForced = name.utf8.last == UInt8(ascii: "!")
    guard entry.canBeForced || !isForced else {
      throw Refusal("Only save and export take a '!'. Use '\(entry.name)' without it.")
    }
    let given = Arguments(
      words: Array(statement.words.dropFirst()), isForced: isForced, entry: entry,
      action: statement.action)
    do { self = try entry.parse(given) } catch { throw Refusal("\(error)") }
  }
}

/// This table drives parsing, help, Tab completion, the manual page and the reference.
extension CommandEntry {
  package static let all: [CommandEntry] = topics.flatMap(\.entries)

  static let topics: [(name: String, entries: [CommandEntry])] = [
    ("people", people), ("models", models), ("time", time), ("plans", plans), ("view", view),
    ("files", files), ("program", program),
  ]

  private static let people: [CommandEntry] = [
    CommandEntry(
      "infect AREA... [as NAME]",
      "Makes those there who can catch it sick at once. With 'as' they have a variant, of up to \(Variants.most) besides the original. A last 'only=healthy' spares the immune from one that escapes.",
      example: "infect 5,5 2-4,7-9", completions: .areas
    ) { .run(.edit(try Edit(infecting: $0.words))) },
    treatment(
      .vaccinate, "Makes the healthy there immune: for good, unless protected-for is set.",
      example: "vaccinate ring 5,5 3"),
    treatment(
      .cure, "Makes everyone there plain healthy, whatever their state.", example: "cure row 3"),
    CommandEntry(
      "tag NAME AREA...",
      "Gives people a tag, of up to \(Scaling.mostTags). It names them in areas, and 'set chance x0.5 for NAME' scales a setting for them.",
      example: "tag elderly random 20%", completions: .areas
    ) { try $0.tagging(Treatment.tag) },
    CommandEntry(
      "untag NAME AREA...", "Takes a tag away.", example: "untag elderly row 1", completions: .areas
    ) { try $0.tagging(Treatment.untag) },
    CommandEntry(
      "quarantine AREA... for STEPS",
      "Keeps people from all contacts but those at home, and gives them the tag quarantined meanwhile.",
      example: "quarantine within 1 of isolated for 14", completions: .areas
    ) { .run(.edit(try $0.quarantine())) },
    CommandEntry(
      "network [[NAME] KIND ...|[NAME] off]",
      "Adds a layer of links in place of the grid's neighbours, of up to \(Network.mostLayers), and goes back to step 0. KIND is random K, regular K, hubs [exponent=2.5] [least=4] [most=1000], small-world K [rewire=5%], households N or households 1=30% 4=70%. 'set chance 7% on NAME' gives a layer its own chance. Alone, describes the layers.",
      example: "network home households 4", completions: .words(Layer.kinds + ["off"])
    ) { $0.words.isEmpty ? .query(.network) : .run(.set(.model(try $0.network()))) },
    CommandEntry(
      "subgroups [NAME=SIZE...|N|FILE|world|off]",
      "Splits the group into named boxes, such as towns or age bands, and resets the run. A file has the columns name and population, and perhaps latitude, longitude and code. After it may come column=, where=, decimal= and encoding=. Alone, lists them.",
      example: "subgroups north=60% south=40%", completions: .subgroups, syntax: .options
    ) { $0.words.isEmpty ? .query(.subgroups) : .run(.subgroups(try SubgroupsRequest($0.words))) },
    CommandEntry(
      "meets [FROM TO=X...|FILE|off]",
      "At step 0, says how many people of each subgroup one person of FROM meets, and so where contacts that travel go. A file is a square table, or a list of from,to,value. It takes the options of 'subgroups', and as=flows, as=transposed or as=contacts. Alone, prints the table.",
      example: "meets children children=12 adults=4", completions: .meets, syntax: .options
    ) { $0.words.isEmpty ? .query(.meets) : .run(.meets(try MeetsRequest($0.words))) },
    CommandEntry(
      "brush infect|vaccinate|cure|tag NAME", "Chooses what a click or a drag does.",
      example: "brush vaccinate",
      completions: .words(Treatment.allCases.map(\.rawValue) + ["tag", "untag"])
    ) { .view(.brush(try $0.brush())) },
    CommandEntry(
      "set [NAME VALUE]",
      "Changes a setting from the next step. Alone, lists them. 'set defaults' restores the what-if settings.",
      example: "set sick-for 5", completions: .settings
    ) { try $0.setting() },
    CommandEntry(
      "settings", "Pauses, and opens a panel in which to change the settings.",
      is: .view(.settingsPanel)),
  ]

  private static let models: [CommandEntry] = [
    CommandEntry(
      "state NAME [is LOOK][: TRAIT, ...]",
      "Adds a state, of up to \(OwnModel.mostStates), or changes one, and goes back to step 0. LOOK is the built-in state that it counts as, and whose traits it starts with. The traits are spreads xM, catches xM, lasts STEPS, then NAME SHARE or NAME, each SHARE to NAME, and sheds POOL. 'state NAME off' drops its lines.",
      example: "state carrier is sick: spreads x0.5, lasts 7",
      completions: .words(Health.allCases.map(\.name))
    ) { .run(.set(.model(try $0.state()))) },
    CommandEntry(
      "births NAME SHARE or NAME",
      "Says what newborns are. 'set lifespan' says how many there are.",
      example: "births vaccinated 80% or healthy", completions: .words(Health.allCases.map(\.name))
    ) { .run(.set(.model(try $0.births()))) },
    CommandEntry(
      "move AREA... to NAME", "Puts people in a state, whatever theirs was.",
      example: "move random 30% to recovered", completions: .areas
    ) { .run(.edit(try $0.move())) },
    CommandEntry(
      "pool NAME: spreads xM, lasts STEPS",
      "Adds something such as water, into which a state 'sheds'. Each unit acts as M of a sick person who mixes with all, and stays for STEPS on average.",
      example: "pool water: spreads x0.1, lasts 30"
    ) { .run(.set(.model(try $0.stock(.pool)))) },
    CommandEntry(
      "vector NAME: N each, bites N, lifespan STEPS",
      "Adds mosquitoes or the like: so many for each person, biting so often in a step. It may also have catches CHANCE, incubation STEPS and infects CHANCE. It ignores chance, and follows seasons.",
      example: "vector mosquitoes: 2 each, bites 0.3, lifespan 10"
    ) { .run(.set(.model(try $0.stock(.vector)))) },
    CommandEntry(
      "model [off]",
      "Prints the states, what each adds to R0, the herd threshold and the equations. 'model off' drops every state, births, pool and vector line.",
      completions: .words(["off"])
    ) { given in
      guard given.words.isEmpty || given.text.cleaned == "off" else { throw given.misuse }
      return given.words.isEmpty ? .query(.model) : .run(.set(.model(.off(nil))))
    },
  ]

  private static let time: [CommandEntry] = [
    CommandEntry("pause", "Stops the clock.", is: .screen(.pause)),
    CommandEntry("resume", aliases: ["start"], "Starts the clock.", is: .screen(.resume)),
    CommandEntry(
      "step [N]", "Pauses, then takes N steps (default 1) at full speed.", example: "step 10"
    ) { .run(.step(try $0.steps() ?? 1)) },
    CommandEntry(
      "finish [N|until CONDITION]",
      "Steps at full speed until the outbreak is over, for at most N steps, or until a condition holds. If it can go on for ever, N is \(RunCommand.endlessFinishLimit.grouped) by default.",
      example: "finish until sick > 200", completions: .conditions
    ) { .run(try $0.finish()) },
    CommandEntry(
      "wait [TIME]",
      "Lets the clock run that long, or until the outbreak is over. If it can go on for ever, a bare wait ends after \(RunCommand.endlessWaitLimit.grouped) steps.",
      example: "wait 5s"
    ) { .wait($0.words.isEmpty ? nil : try Period(parsingWait: $0.text)) },
    CommandEntry(
      "reset [SEED]", "Makes everyone healthy at step 0, with the next seed or the one given.",
      example: "reset 42"
    ) { .run(.reset(seed: $0.words.isEmpty ? nil : try WholeNumber.parseSeed($0.text))) },
    CommandEntry(
      "rerun [new|SEED] [SETTING=VALUE...]",
      "Plays the same edits again from step 0: under the same seed, the next or the one given, and with those starting settings.",
      example: "rerun chance=10%", completions: .rerun
    ) { .run(.rerun(try $0.rerun())) },
    CommandEntry(
      "rewind [N]", "Pauses and goes back N steps (default 1). Later edits happen again.",
      example: "rewind 5"
    ) { .run(.rewind(try $0.steps() ?? 1)) },
    CommandEntry("goto N", "Pauses and moves to step N, back or forward.", example: "goto 40") {
      let advice = "Give a step's number, as in 'goto 40', or click the chart."
      return .run(
        .goTo(try WholeNumber.parse($0.text, in: 0...RunCommand.lastStep, advice: advice)))
    },
    CommandEntry(
      "undo", "Pauses, goes back to just before the last edit and drops it.", is: .run(.undo)
    ),
    CommandEntry(
      "by N: COMMAND",
      "Makes an edit, a plan or a say pending for step N. It comes sooner if nothing else can change.",
      example: "by 20: vaccinate row 5", syntax: .action
    ) { .run(.by(try $0.pendingEntry())) },
  ]

  static let plans: [CommandEntry] = [
    plan("at N", "Acts once, when step N is complete.", example: "at 30: vaccinate random 40%"),
    plan(
      "after N", "Acts once, N steps from now. As another plan's action it is a delay.",
      example: "after 25: set chance 20%"),
    plan(
      "every N [from A] [to B]",
      "Acts at step A, or else N steps from now, and every N steps up to B.",
      example: "every 1 from 30: vaccinate random 50"),
    plan(
      "when CONDITION", "Acts each time a condition turns true, and at once if it is true now.",
      example: "when sick > 5%: set chance 3%", completions: .conditions),
    plan(
      "once CONDITION", "Acts the first time that a condition is true.",
      example: "once sick > 200: after 25: set chance 20%", completions: .conditions),
    CommandEntry(
      "plans", "Lists the plans by number, with when each last fired.", is: .query(.plans)),
    CommandEntry("cancel N", "Ends a plan, with its delays.", example: "cancel 1") {
      let advice = "Give a plan's number, as in 'cancel 1'. 'plans' lists them."
      return .run(
        .cancel(try WholeNumber.parse($0.text, in: 1...ActivePlans.mostPlans, advice: advice)))
    },
  ]

  private static let view: [CommandEntry] = [
    CommandEntry(
      "status [AREA]", "Prints one line of key=value pairs, for everyone or for an area.",
      example: "status row 1-5", completions: .areas
    ) { .query($0.words.isEmpty ? .status : .statusOf(try AreaParser.parseDefinite($0.text))) },
    CommandEntry(
      "show [AREA]", "Brings an area into view. In plain mode, prints it with rulers.",
      example: "show 1-20,1-20", completions: .areas
    ) { .query(.show($0.words.isEmpty ? [.all] : try AreaParser.parse($0.text))) },
    CommandEntry(
      "highlight AREA|off", "Dims everyone else, which is how tags are seen.",
      example: "highlight within 2 of sick", completions: .areas
    ) { .query(.highlight($0.text.cleaned == "off" ? [] : try AreaParser.parseDefinite($0.text))) },
    CommandEntry(
      "who [ROW,COL]",
      "Tells when someone caught it, from whom, and whom they infected, and highlights the chain. Alone, sums up what the cases caused.",
      example: "who 5,5"
    ) { .query(.who(try $0.person())) },
    CommandEntry(
      "scroll up|down|left|right [N]", "Moves the view, by N people if given.",
      example: "scroll down 10", completions: .words(ScrollDirection.words)
    ) { .view(try $0.scroll()) },
    CommandEntry(
      "zoom in|out|fit", "Makes people larger or smaller, or fits the group to the window.",
      example: "zoom fit", completions: .words(ZoomChange.words)
    ) { .view(.zoom(try Choice.parse($0.text))) },
    CommandEntry(
      "view map|chart|both|compare|tree|model",
      "Chooses what the window shows. compare puts the map of the last kept run, or the previous one, beside this one's. tree draws who infected whom, and model the states as boxes and arrows.",
      example: "view chart", completions: .words(Panes.words)
    ) { .view(.panes(try Choice.parse($0.text))) },
    CommandEntry(
      "chart [CURVE,...] [log|linear]",
      "Chooses the curves and the scale. A curve is a state, another count of 'status' such as new_cases or r, or an area such as 'sick in masked'. In plain mode, prints the chart.",
      example: "chart sick,dead,new_cases,r",
      completions: .words(Metric.all.map(\.name) + ["log", "linear"])
    ) { .view(try $0.chart()) },
    CommandEntry(
      "overlay textbook|mean|off|FILE [OPTION=VALUE...]",
      "Adds the textbook's differential equations to the chart, or with mean the same model in the run's own kind of time, or real counts as points: those of a file, or 'school' for the boarding school of 1978. The options are those of 'contagion data', and reported, delay and in.",
      example: "overlay counts.csv column=cases as=new_cases", completions: .overlays,
      syntax: .options
    ) { .run(.overlay(try OverlayRequest($0))) },
    CommandEntry(
      "keep [NAME]", "Pins this run's curve to the chart, up to \(Comparisons.mostKept) of them.",
      example: "keep no masks"
    ) { given in
      guard given.text.cleaned != "all" else {
        throw Refusal("'all' means every run. Use another name.")
      }
      return .run(.keep(name: given.words.isEmpty ? nil : try given.runName()))
    },
    CommandEntry(
      "forget NAME|all", "Takes a kept run off the chart.", example: "forget all",
      completions: .words(["all"])
    ) { .run(.forget(name: $0.text.cleaned == "all" ? nil : try $0.runName())) },
  ]

  private static let files: [CommandEntry] = [
    CommandEntry(
      "save FILE", "Writes the run so far as a scenario. save! writes over an existing file.",
      example: "save class.txt", completions: .fileNames, syntax: .file
    ) { .save(try $0.destination()) },
    CommandEntry(
      "load FILE [name=value...]",
      "Restores the end of a scenario, paused. 'load last' restores the last run that ended, and names the others.",
      example: "load class.txt", completions: .scenarios, syntax: .file
    ) { .load(try $0.scenario()) },
    CommandEntry(
      "play FILE [name=value...]", "Opens a scenario paused at step 0, to be watched.",
      example: "play class.txt share=60%", completions: .scenarios, syntax: .file
    ) { .play(try $0.scenario()) },
    CommandEntry("examples", "Lists the lessons that play opens by name.", is: .screen(.examples)),
    CommandEntry(
      "lessons", "Opens a list of the lessons to choose from.", is: .view(.lessonPicker)),
    CommandEntry(
      "say TEXT", "Shows a message, now and whenever the run reaches this point.",
      example: "say Watch the gap in the wall.", syntax: .sentence
    ) { .run(.say(Message(try $0.message()))) },
    CommandEntry(
      "ask TEXT", "A say that pauses a watched run, so that a class can predict.",
      example: "ask Will the wall hold?", syntax: .sentence
    ) { .run(.say(Message(try $0.message(), isQuestion: true))) },
    CommandEntry(
      "export FILE [OPTION=VALUE...]",
      "Writes the grid (.txt, .png), the counts (.csv), the curves (.svg, .pdf, or .png with what=chart) or the run (.gif, .mp4). what=cases is a CSV row for each infection, and what=tree or what=generations a figure of them. what=model is the diagram of the model. A chart follows 'chart', unless only= picks its curves, or log or linear its scale. title= names it, and per=week or per=year marks its time. only= also picks a CSV's columns. export! writes over an existing file.",
      example: "export curve.svg title=\"Two words\" only=sick,dead", completions: .fileNames,
      syntax: .options
    ) { .export(try $0.figure()) },
  ]

  private static let program: [CommandEntry] = [
    CommandEntry("back", "Returns to the parameter screen, values kept.", is: .screen(.back)),
    CommandEntry(
      "help [COMMAND]", aliases: ["?"],
      "Opens the help screen, or explains a command, a setting or a term such as 'areas', 'sir' or 'r'.",
      example: "help infect", completions: .helpTopics
    ) { .screen(.help(topic: $0.words.isEmpty ? nil : try HelpTopic.lines(about: $0.text))) },
    CommandEntry("quit", aliases: ["exit"], "Leaves the program.", is: .screen(.quit)),
  ]

  private static func plan(
    _ trigger: String, _ summary: String, example: String, completions: Completions = .words([])
  ) -> CommandEntry {
    CommandEntry(
      trigger + ": ACTION", summary, example: example, completions: completions, syntax: .action
    ) { try $0.plan() }
  }

  private static func treatment(
    _ treatment: Treatment, _ summary: String, example: String
  ) -> CommandEntry {
    CommandEntry(
      "\(treatment.rawValue) AREA...", summary, example: example, completions: .areas
    ) { .run(.edit(Edit(treatment, try AreaParser.parse($0.text)))) }
  }
}
