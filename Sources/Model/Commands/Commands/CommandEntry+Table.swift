import Epidemic
import Runs

/// This table drives parsing, help, Tab completion, the manual page and the reference.
extension CommandEntry {
  package static let all: [CommandEntry] = people + time + plans + view + files + program

  private static let people: [CommandEntry] = [
    CommandEntry(
      "infect AREA... [as NAME]", .people,
      "Makes those there who can catch it sick at once. With 'as' they have a variant, of up to \(Variants.most) besides the original. A last 'only=healthy' spares the immune from one that escapes.",
      example: "infect 5,5 2-4,7-9", completions: .areas
    ) { given throws(Refusal) in .run(.edit(try given.infection())) },
    treatment(
      .vaccinate, "Makes the healthy there immune: for good, unless protected-for is set.",
      example: "vaccinate ring 5,5 3"),
    treatment(
      .cure, "Makes everyone there plain healthy, whatever their state.", example: "cure row 3"),
    CommandEntry(
      "tag NAME AREA...", .people,
      "Gives people a tag, of up to \(Scaling.mostTags). It names them in areas, and 'set chance x0.5 for NAME' scales a setting for them.",
      example: "tag elderly random 20%", completions: .areas
    ) { given throws(Refusal) in try given.tagging(Treatment.tag) },
    CommandEntry(
      "untag NAME AREA...", .people, "Takes a tag away.", example: "untag elderly row 1",
      completions: .areas
    ) { given throws(Refusal) in try given.tagging(Treatment.untag) },
    CommandEntry(
      "subgroups [NAME=SIZE...|N|FILE|world|off]", .people,
      "Splits the group into named boxes, such as towns or age bands, and resets the run. A file has the columns name and population, and perhaps latitude, longitude and code. After it may come column=, where=, decimal= and encoding=. Alone, lists them.",
      example: "subgroups north=60% south=40%", completions: .subgroups
    ) { given throws(Refusal) in
      given.words.isEmpty ? .query(.subgroups) : .run(.subgroups(try SubgroupsRequest(given.words)))
    },
    CommandEntry(
      "meets [FROM TO=X...|FILE|off]", .people,
      "At step 0, says how many people of each subgroup one person of FROM meets, and so where contacts that travel go. A file is a square table, or a list of from,to,value. It takes the options of 'subgroups', and as=flows, as=transposed or as=contacts. Alone, prints the table.",
      example: "meets children children=12 adults=4", completions: .meets
    ) { given throws(Refusal) in
      given.words.isEmpty ? .query(.meets) : .run(.meets(try MeetsRequest(given.words)))
    },
    CommandEntry(
      "brush infect|vaccinate|cure|tag NAME", .people, "Chooses what a click or a drag does.",
      example: "brush vaccinate",
      completions: .words(Treatment.allCases.map(\.rawValue) + ["tag", "untag"])
    ) { given throws(Refusal) in .view(.brush(try given.brush())) },
    CommandEntry(
      "set [NAME VALUE]", .people,
      "Changes a setting from the next step. Alone, lists them. 'set defaults' restores the what-if settings.",
      example: "set sick-for 5", completions: .settings
    ) { given throws(Refusal) in try given.setting() },
    CommandEntry(
      "settings", .people, "Pauses, and opens a panel in which to change the settings.",
      is: .view(.settingsPanel)),
  ]

  private static let time: [CommandEntry] = [
    CommandEntry("pause", .time, "Stops the clock.", is: .pause),
    CommandEntry("resume", aliases: ["start"], .time, "Starts the clock.", is: .resume),
    CommandEntry(
      "step [N]", .time, "Pauses, then takes N steps (default 1) at full speed.", example: "step 10"
    ) { given throws(Refusal) in .run(.step(try given.steps() ?? 1)) },
    CommandEntry(
      "finish [N|until CONDITION]", .time,
      "Steps at full speed until the outbreak is over, for at most N steps, or until a condition holds. If it can go on for ever, N is \(RunCommand.endlessFinishLimit.grouped) by default.",
      example: "finish until sick > 200", completions: .conditions
    ) { given throws(Refusal) in .run(try given.finish()) },
    CommandEntry(
      "wait [TIME]", .time,
      "Lets the clock run that long, or until the outbreak is over. If it can go on for ever, a bare wait ends after \(RunCommand.endlessWaitLimit.grouped) steps.",
      example: "wait 5s"
    ) { given throws(Refusal) in
      .wait(given.words.isEmpty ? nil : try Period(parsingWait: given.text))
    },
    CommandEntry(
      "reset [SEED]", .time,
      "Makes everyone healthy at step 0, with the next seed or the one given.",
      example: "reset 42"
    ) { given throws(Refusal) in
      .run(.reset(seed: given.words.isEmpty ? nil : try WholeNumber.parseSeed(given.text)))
    },
    CommandEntry(
      "rerun [new|SEED] [SETTING=VALUE...]", .time,
      "Plays the same edits again from step 0: under the same seed, the next or the one given, and with those starting settings.",
      example: "rerun chance=10%", completions: .rerun
    ) { given throws(Refusal) in .run(.rerun(try given.rerun())) },
    CommandEntry(
      "rewind [N]", .time, "Pauses and goes back N steps (default 1). Later edits happen again.",
      example: "rewind 5"
    ) { given throws(Refusal) in .run(.rewind(try given.steps() ?? 1)) },
    CommandEntry(
      "goto N", .time, "Pauses and moves to step N, back or forward.", example: "goto 40"
    ) { given throws(Refusal) in
      let advice: String = "Give a step's number, as in 'goto 40', or click the chart."
      return .run(
        .goTo(
          try WholeNumber.parse(
            given.text, in: 0...RunCommand.lastStep, example: "40", advice: advice)))
    },
    CommandEntry(
      "undo", .time, "Pauses, goes back to just before the last edit and drops it.", is: .run(.undo)
    ),
    CommandEntry(
      "by N: COMMAND", .time,
      "Makes an edit, a plan or a say pending for step N. It comes sooner if nothing else can change.",
      example: "by 20: vaccinate row 5"
    ) { given throws(Refusal) in .run(.by(try given.entry())) },
  ]

  private static let plans: [CommandEntry] = [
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
      example: "when sick > 5%: set chance 3%"),
    plan(
      "once CONDITION", "Acts the first time that a condition is true.",
      example: "once sick > 200: after 25: set chance 20%"),
    CommandEntry(
      "plans", .plans, "Lists the plans by number, with when each last fired.", is: .query(.plans)),
    CommandEntry("cancel N", .plans, "Ends a plan, with its delays.", example: "cancel 1") {
      given throws(Refusal) in
      let advice = "Give a plan's number, as in 'cancel 1'. 'plans' lists them."
      return .run(
        .cancel(
          try WholeNumber.parse(
            given.text, in: 1...ActivePlans.mostPlans, example: "1", advice: advice))
      )
    },
  ]

  private static let view: [CommandEntry] = [
    CommandEntry(
      "status [AREA]", .view, "Prints one line of key=value pairs, for everyone or for an area.",
      example: "status row 1-5", completions: .areas
    ) { given throws(Refusal) in
      .query(given.words.isEmpty ? .status : .statusOf(try AreaParser.parseDefinite(given.text)))
    },
    CommandEntry(
      "show [AREA]", .view, "Brings an area into view. In plain mode, prints it with rulers.",
      example: "show 1-20,1-20", completions: .areas
    ) { given throws(Refusal) in
      .query(.show(given.words.isEmpty ? [.all] : try AreaParser.parse(given.text)))
    },
    CommandEntry(
      "highlight AREA|off", .view, "Dims everyone else, which is how tags are seen.",
      example: "highlight within 2 of sick", completions: .areas
    ) { given throws(Refusal) in
      .query(
        .highlight(given.text.cleaned == "off" ? [] : try AreaParser.parseDefinite(given.text)))
    },
    CommandEntry(
      "who [ROW,COL]", .view,
      "Tells when someone caught it, from whom, and whom they infected, and highlights the chain. Alone, sums up what the cases caused.",
      example: "who 5,5"
    ) { given throws(Refusal) in .query(.who(try given.person())) },
    CommandEntry(
      "scroll up|down|left|right [N]", .view, "Moves the view, by N people if given.",
      example: "scroll down 10", completions: .words(ScrollDirection.words)
    ) { given throws(Refusal) in .view(try given.scroll()) },
    CommandEntry(
      "zoom in|out|fit", .view, "Makes people larger or smaller, or fits the group to the window.",
      example: "zoom fit", completions: .words(ZoomChange.words)
    ) { given throws(Refusal) in .view(.zoom(try Choice.parse(given.text))) },
    CommandEntry(
      "view map|chart|both|compare|tree", .view,
      "Chooses what the window shows. compare puts the map of the last kept run, or the previous one, beside this one's. tree draws who infected whom.",
      example: "view chart", completions: .words(Panes.words)
    ) { given throws(Refusal) in .view(.panes(try Choice.parse(given.text))) },
    CommandEntry(
      "chart [CURVE,...] [log|linear]", .view,
      "Chooses the curves and the scale. A curve is a state, new_cases, total_cases, total_dead, r or an area such as 'sick in masked'. In plain mode, prints the chart.",
      example: "chart sick,dead,new_cases,r",
      completions: .words(Curve.all.map(\.name) + ["log", "linear"])
    ) { given throws(Refusal) in .view(try given.chart()) },
    CommandEntry(
      "overlay textbook|off|FILE [OPTION=VALUE...]", .view,
      "Adds the textbook's equations to the chart, or real counts as points: those of a file, or 'school' for the boarding school of 1978. The options are those of 'contagion data', and reported, delay and in.",
      example: "overlay counts.csv column=cases as=new_cases", completions: .overlays
    ) { given throws(Refusal) in .run(.overlay(try OverlayRequest(given))) },
    CommandEntry(
      "keep [NAME]", .view,
      "Pins this run's curve to the chart, up to \(Comparisons.mostKept) of them.",
      example: "keep no masks"
    ) { given throws(Refusal) in
      guard given.text.cleaned != "all" else {
        throw Refusal("'all' means every run. Use another name.")
      }
      return .run(.keep(name: given.words.isEmpty ? nil : try given.runName()))
    },
    CommandEntry(
      "forget NAME|all", .view, "Takes a kept run off the chart.", example: "forget all",
      completions: .words(["all"])
    ) { given throws(Refusal) in
      .run(.forget(name: given.text.cleaned == "all" ? nil : try given.runName()))
    },
  ]

  private static let files: [CommandEntry] = [
    CommandEntry(
      "save FILE", .files,
      "Writes the run so far as a scenario. save! writes over an existing file.",
      example: "save class.txt", completions: .fileNames
    ) { given throws(Refusal) in .save(try given.destination()) },
    CommandEntry(
      "load FILE [name=value...]", .files,
      "Restores the end of a scenario, paused. 'load last' restores the last run that ended, and names the others.",
      example: "load class.txt", completions: .scenarios
    ) { given throws(Refusal) in .load(try given.scenario()) },
    CommandEntry(
      "play FILE [name=value...]", .files, "Opens a scenario paused at step 0, to be watched.",
      example: "play class.txt share=60%", completions: .scenarios
    ) { given throws(Refusal) in .play(try given.scenario()) },
    CommandEntry("examples", .files, "Lists the lessons that play opens by name.", is: .examples),
    CommandEntry(
      "lessons", .files, "Opens a list of the lessons to choose from.", is: .view(.lessonPicker)),
    CommandEntry(
      "say TEXT", .files, "Shows a message, now and whenever the run reaches this point.",
      example: "say Watch the gap in the wall."
    ) { given throws(Refusal) in
      .run(.say(Message(try given.message())))
    },
    CommandEntry(
      "ask TEXT", .files, "A say that pauses a watched run, so that a class can predict.",
      example: "ask Will the wall hold?"
    ) { given throws(Refusal) in .run(.say(Message(try given.message(), isQuestion: true))) },
    CommandEntry(
      "export FILE [OPTION=VALUE...]", .files,
      "Writes the grid (.txt, .png), the counts (.csv), the curves (.svg, .pdf, or .png with what=chart) or the run (.gif, .mp4). what=cases is a CSV row for each infection, and what=tree or what=generations a figure of them. A chart follows 'chart', unless only= picks its curves, or log or linear its scale. title= names it, and per=week or per=year marks its time. only= also picks a CSV's columns. export! writes over an existing file.",
      example: "export curve.svg title=\"Two words\" only=sick,dead", completions: .fileNames
    ) { given throws(Refusal) in .export(try given.figure()) },
  ]

  private static let program: [CommandEntry] = [
    CommandEntry("back", .program, "Returns to the parameter screen, values kept.", is: .back),
    CommandEntry(
      "help [COMMAND]", aliases: ["?"], .program,
      "Opens the help screen, or explains a command, a setting or a term such as 'areas', 'sir' or 'r'.",
      example: "help infect", completions: .helpTopics
    ) { given throws(Refusal) in
      .help(topic: given.words.isEmpty ? nil : try HelpTopic.lines(about: given.text))
    },
    CommandEntry("quit", aliases: ["exit"], .program, "Leaves the program.", is: .quit),
  ]

  private static func plan(_ trigger: String, _ summary: String, example: String) -> CommandEntry {
    CommandEntry(
      trigger + ": ACTION", .plans, summary, example: example,
      completions: trigger.hasSuffix("CONDITION") ? .conditions : .words([])
    ) { given throws(Refusal) in try given.plan() }
  }

  private static func treatment(
    _ treatment: Treatment, _ summary: String, example: String
  ) -> CommandEntry {
    CommandEntry(
      "\(treatment.rawValue) AREA...", .people, summary, example: example, completions: .areas
    ) { given throws(Refusal) in .run(.edit(Edit(treatment, try AreaParser.parse(given.text)))) }
  }
}
