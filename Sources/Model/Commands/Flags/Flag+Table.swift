import Epidemic
import Runs

/// This table drives parsing, `--help`, the manual page and shell completions.
extension Flag {
  package static var all: [Flag] { sections.flatMap(\.flags) }

  package static let sections: [(title: String, flags: [Flag])] = [
    ("The run", run), ("What-if settings", Setting.whatIf.map { Flag($0) }), ("The screen", screen),
    ("Scenarios", scenarios), ("Sweeps", sweeps), ("Fits", fits), ("Data files", data),
    ("The program", program),
  ]

  private static let run: [Flag] = [
    Flag(
      "group-size", letter: "n", taking: "N", "GroupSize, from 1 to 10,000,000,000. Default: 100."
    ) {
      $0.groupSize = try Field.parseGroupSize($1)
      $0.answered.insert(.groupSize)
    },
    Flag(.infectionFactor, letter: "f", answering: .infectionFactor),
    Flag(
      "period", letter: "t", taking: "TIME",
      "T, the time between steps, 1 ms to 1 hour. Default: 1 s."
    ) {
      $0.period = try Period(parsing: $1)
      $0.answered.insert(.period)
    },
    Flag("seed", taking: "N", "From 0 to 2^64-1. A seed gives one outbreak. Default: a random one.")
    { $0.seed = try WholeNumber.parseSeed($1) },
    Flag(
      "engine", words: EngineKind.words, for: [.run, .sweep, .fit],
      "counts runs a well-mixed group of any size at once, and equations solves it with no luck. Default: people, but a fit takes counts where it can."
    ) { $0.engine = try Choice.parse($1) as EngineKind },
    Flag(
      "subgroups", taking: "FILE",
      "A table of subgroups, or world, a number of equal ones, or sizes such as north=60%,south=40%."
    ) {
      $0.subgroups = try SubgroupsRequest([$1])
      $0.subgroupsFile = if case .file = $0.subgroups { $1 } else { nil }
    },
    Flag(
      "meets", taking: "FILE",
      "A table of how many people of each subgroup one person of each meets."
    ) { $0.meetsFile = $1 },
  ]

  private static let screen: [Flag] = [
    Flag("paused", \.isPaused, for: [.interactive], "Starts with the clock stopped."),
    Flag("plain", \.isPlain, "Uses lines of text, for pipes and screen readers."),
    Flag("ascii", \.isASCII, "Draws with ASCII characters only."),
    Flag("no-mouse", \.usesMouse, "Leaves the mouse to the terminal, for selecting text."),
    Flag("no-animation", \.animates, "Stops the newly infected from flashing."),
    Flag(
      "color", aliases: ["colour"], words: colourWords,
      "Whether to use colour. Default: auto, which respects NO_COLOR."
    ) { $0.colour = colourWords[try Choice.index(of: $1.cleaned, among: colourWords)] },
    Flag(
      "pixels", words: pixelWords,
      "Whether the map is an image, by the kitty graphics protocol. Default: auto, which asks the terminal."
    ) { $0.usesPixels = [nil, true, false][try Choice.index(of: $1.cleaned, among: pixelWords)] },
  ]

  private static let pixelWords: [String] = ["auto", "on", "off"]
  private static let colourWords: [String] = ["auto", "always", "never"]

  private static let scenarios: [Flag] = [
    Flag("set", taking: "NAME=VALUE", "Gives a value to a ${NAME} in the scenario.") {
      try $0.scenario.assign($1)
    },
    Flag("force", \.isForced, "Allows writing over existing files, but never over an input."),
    Flag(
      "json", \.isJSON, for: [.run, .sweep, .report, .fit, .data],
      "Writes one JSON document to standard output, and nothing else there."),
  ]

  private static let program: [Flag] = [
    Flag("threads", taking: "N", "Lanes of work, from 1 to 1,024. Default: the cores.") {
      $0.threads = try WholeNumber.parse($1, in: 1...1_024, example: "2")
    },
    Flag(
      "max-memory", taking: "SIZE",
      "The most memory to use, such as 512M. Default: half of what the machine allows."
    ) { $0.maxMemory = try WholeNumber.parseBytes($1, in: MemoryBudget.limits) },
    Flag(
      "max-time", taking: "TIME", for: [.run],
      "The longest that each file may take. Default: 10 s among several, and no limit for one."
    ) { $0.maxTime = try Period(parsing: $1) },
    Flag("help", letter: "h", "Prints this help.") { options, _ in options.question = .help },
    Flag("version", "Prints the version.") { options, _ in options.question = .version },
  ]

  private static let sweeps: [Flag] = [
    Flag(
      "vary", taking: "NAME=VALUES", for: [.sweep, .fit],
      "The values for a ${NAME}, a setting or group-size: a,b,c or from..to/step. Several multiply. A fit also takes from..to."
    ) { $0.sweep.vary.append($1) },
    Flag("runs", taking: "N", for: [.sweep], "Runs for each value, up to 1,000,000. Default: 100.")
    { $0.sweep.runs = try WholeNumber.parse($1, in: SweepOptions.runs, example: "100") },
    Flag(
      "out", taking: "FILE", for: [.sweep],
      "The CSV file to write, a row per run, or - for standard output."
    ) { $0.sweep.out = $1 },
    Flag(
      "measure", taking: "COUNT", for: [.sweep, .report],
      "What to summarise: steps, or any count, such as took_off or 'dead in elderly'. Default: total_cases."
    ) { $0.sweep.measure = $1.cleaned },
    Flag("plot", taking: "FILE", for: .figures, "Saves the plot as SVG, PDF or PNG.") {
      $0.sweep.plot = $1
    },
    Flag(
      "curves", taking: "FILE", for: [.sweep, .fit],
      "Saves the counts of --of or a fit's band over time as CSV, SVG, PDF or PNG. It may be given again."
    ) { $0.sweep.curves.append($1) },
    Flag(
      "of", taking: "COUNT", for: .figures,
      "What --curves follows, such as new_cases or 'sick in north,sick in south'. Default: the count of --measure, or else sick."
    ) { $0.sweep.followed = try Metric.list($1) },
    Flag(
      "took-off", \.sweep.isOnlyTookOff, for: .figures,
      "Sums up and plots only the runs that became outbreaks, and says how many did."),
    Flag("title", taking: "TEXT", for: .figures, "The title of each figure.") {
      try $0.sweep.style.readTitle($1)
    },
    Flag("log", for: .figures, "Gives each figure a logarithmic upright axis.") { options, _ in
      options.sweep.style.isLogarithmic = true
    },
    Flag(
      "per", words: ["week", "year"], for: .figures,
      "Marks a figure's time in weeks of 7 steps, or in years, and sums its counts of new cases by them."
    ) { $0.sweep.style.per = try Choice.parse($1) as FigureStyle.TimeUnit },
    Flag("shard", taking: "I/N", for: [.sweep], "Does only part I of N, for a job array.") {
      try $0.sweep.readShard($1)
    },
  ]

  private static let fits: [Flag] = [
    Flag("data", taking: "FILE", for: [.fit], "The counts to fit: a CSV file, or school.") {
      $0.files = [$1]
    },
    Flag(
      .reported, taking: "CHANCE", "The share that is reported. --vary can fit it. Default: 100%."),
    Flag(.delay, taking: "STEPS", "The mean wait until a report. --vary can fit it. Default: 0."),
    Flag(
      .area, taking: "AREA", "The subgroup, tag or variant that the data count. Default: everyone."),
    Flag(
      "forecast", taking: "N", for: [.fit],
      "Carries the fitted runs N steps past the last row, up to 1,000."
    ) { $0.fit.forecast = try WholeNumber.parse($1, in: 0...1_000, example: "14") },
    Flag("save", taking: "FILE", for: [.fit], "Saves the scenario with the best values.") {
      $0.fit.save = $1
    },
    Flag(
      "effort", taking: "N", for: [.fit],
      "How hard a fit searches, from 20 to 5,000: the values that it tries in each round. Default: 400."
    ) { $0.fit.effort = try WholeNumber.parse($1, in: 20...5_000, example: "100") },
  ]

  private static let data: [Flag] = [
    Flag(
      .column, taking: "NAME",
      "The column that holds the counts, or rows to count the rows of a list of cases."),
    Flag(
      .count, words: DataOptions.counts.map(\.name),
      "What they count. A fit needs it, unless the heading says so."),
    Flag(.filter, taking: "COLUMN=VALUE", "Keeps only those rows. It may be given again."),
    Flag(
      .from, taking: "STEP",
      "The step of the first row. Default: 0, or that under 'step', and a fit finds it."),
    Flag(
      .dates, words: DataOptions.DateOrder.words,
      "The order of day, month and year, if the file does not show it."),
    Flag(
      .time, taking: "NAME",
      "The column that holds the time, or several such as YEAR,WEEK or YEAR,MONTH,DAY, or row for the row's number."
    ),
    Flag(
      .weeks, words: DataOptions.Weeks.words,
      "The time is in weeks of this calendar, or with steps in weeks of one step each."),
    Flag(
      .gaps, words: DataOptions.Gaps.words,
      "Whether the next count covers a gap in new cases; with zeros, days of 0 too. Default: if gaps are regular."
    ),
    Flag(
      .decimal, words: DataOptions.DecimalMark.words, for: .readers,
      "The decimal mark, for a table that does not show it."),
    Flag(
      .encoding, taking: "NAME", for: .readers,
      "The encoding of tables and scenarios that are not Unicode. Default: the Windows code page of your language."
    ),
    Flag(
      "meets-as", words: DataOptions.MeetsAs.words, for: [.interactive, .run, .sweep, .fit],
      "What --meets holds: one person's contacts in each row or in each column, or numbers of people who travel."
    ) { $0.data.meetsAs = try Choice.parse($1) as DataOptions.MeetsAs },
  ]
}
