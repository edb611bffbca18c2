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
      call, text throws(Refusal) in
      call.options.groupSize = try Field.parseGroupSize(text)
      call.options.answered.insert(.groupSize)
    },
    Flag(.infectionFactor, letter: "f", answering: .infectionFactor),
    Flag(
      "period", letter: "t", taking: "TIME",
      "T, the time between steps, 1 ms to 1 hour. Default: 1 s."
    ) {
      call, text throws(Refusal) in
      call.options.period = try Period(parsing: text)
      call.options.answered.insert(.period)
    },
    Flag("seed", taking: "N", "From 0 to 2^64-1. A seed gives one outbreak. Default: a random one.")
    {
      call, text throws(Refusal) in call.options.seed = try WholeNumber.parseSeed(text)
    },
  ]

  private static let screen: [Flag] = [
    Flag("paused", for: [.interactive], "Starts with the clock stopped.") { call, _ in
      call.options.isPaused = true
    },
    Flag("plain", "Uses lines of text, for pipes and screen readers.") { call, _ in
      call.options.isPlain = true
    },
    Flag("ascii", "Draws with ASCII characters only.") { call, _ in call.options.isASCII = true },
    Flag("no-mouse", "Leaves the mouse to the terminal, for selecting text.") { call, _ in
      call.options.usesMouse = false
    },
    Flag("no-animation", "Stops the newly infected from flashing.") { call, _ in
      call.options.animates = false
    },
    Flag(
      "color", aliases: ["colour"], taking: "auto|always|never", words: colorWords,
      "Whether to use colour. Default: auto, which respects NO_COLOR."
    ) { call, text throws(Refusal) in
      call.options.color = colorWords[try Choice.index(of: text.cleaned, among: colorWords)]
    },
    Flag(
      "pixels", taking: "auto|on|off", words: pixelWords,
      "Whether the map is an image, by the kitty graphics protocol. Default: auto, which asks the terminal."
    ) { call, text throws(Refusal) in
      call.options.usesPixels =
        [nil, true, false][try Choice.index(of: text.cleaned, among: pixelWords)]
    },
  ]

  private static let pixelWords: [String] = ["auto", "on", "off"]
  private static let colorWords: [String] = ["auto", "always", "never"]

  private static let scenarios: [Flag] = [
    Flag("set", taking: "NAME=VALUE", "Gives a value to a ${NAME} in the scenario.") {
      call, text throws(Refusal) in try call.options.scenario.assign(text)
    },
    Flag("force", "Allows writing over existing files.") { call, _ in
      call.options.isForced = true
    },
  ]

  private static let sweeps: [Flag] = [
    Flag(
      "vary", taking: "NAME=VALUES", for: [.sweep, .fit],
      "The values for a ${NAME}, a setting or group-size: a,b,c or from..to/step. Several multiply. A fit also takes from..to."
    ) { call, text in call.options.sweep.vary.append(text) },
    Flag("runs", taking: "N", for: [.sweep], "Runs for each value, up to 1,000,000. Default: 100.")
    {
      call, text throws(Refusal) in
      call.options.sweep.runs = try WholeNumber.parse(text, in: SweepOptions.runs, example: "100")
    },
    Flag("out", taking: "FILE", for: [.sweep], "The CSV file to write, a row per run.") {
      call, text in
      call.options.sweep.out = text
    },
    Flag(
      "measure", taking: "COUNT", for: [.sweep, .report],
      "What to summarise: a column, or a count such as 'dead in elderly'. Default: total_cases."
    ) {
      call, text in call.options.sweep.measure = text.cleaned
    },
    Flag(
      "plot", taking: "FILE", for: [.sweep, .report, .fit], "Saves the plot as SVG, PDF or PNG."
    ) {
      call, text in
      call.options.sweep.plot = text
    },
    Flag(
      "curves", taking: "FILE", for: [.sweep],
      "Saves the sick over time as CSV, SVG, PDF or PNG. It may be given again."
    ) { call, text in call.options.sweep.curves.append(text) },
    Flag("shard", taking: "I/N", for: [.sweep], "Does only part I of N, for a job array.") {
      call, text throws(Refusal) in try call.options.sweep.readShard(text)
    },
  ]

  private static let fits: [Flag] = [
    Flag("data", taking: "FILE", for: [.fit], "The counts to fit: a CSV file, or school.") {
      call, text in call.options.files = [text]
    },
    Flag("save", taking: "FILE", for: [.fit], "Saves the scenario with the best values.") {
      call, text in call.options.fit.save = text
    },
    Flag(
      "effort", taking: "N", for: [.fit],
      "How hard a fit searches, from 20 to 5,000: up to 180 x N runs. Default: 400."
    ) { call, text throws(Refusal) in
      call.options.fit.effort = try WholeNumber.parse(text, in: FitOptions.efforts, example: "100")
    },
  ]

  private static let data: [Flag] = [
    Flag(.column, taking: "NAME", "The column that holds the counts, if there are several."),
    Flag(.count, words: DataOptions.counts.map(\.name), "What they count. Default: sick."),
    Flag(.filter, taking: "COLUMN=VALUE", "Keeps only those rows. It may be given again."),
    Flag(.from, taking: "STEP", "The step of the first row. Default: 0, and a fit finds it."),
    Flag(
      .dates, words: DataOptions.DateOrder.words,
      "The order of day, month and year, if the file does not show it."),
    Flag(.time, taking: "NAME", "The column that holds the time, or row for the row's number."),
    Flag(
      .decimal, words: DataOptions.DecimalMark.words,
      "The decimal mark, if the file does not show it."),
  ]

  private static let program: [Flag] = [
    Flag("threads", taking: "N", "Lanes of work, from 1 to 1,024. Default: the cores.") {
      call, text throws(Refusal) in
      call.options.threads = try WholeNumber.parse(text, in: 1...1_024, example: "2")
    },
    Flag(
      "max-memory", taking: "SIZE",
      "The most memory to use, such as 512M. Default: half of what the machine allows."
    ) { call, text throws(Refusal) in
      call.options.maxMemory = try WholeNumber.parseBytes(text, in: MemoryBudget.limits)
    },
    Flag("help", letter: "h", "Prints this help.") { call, _ in call.question = .help },
    Flag("version", "Prints the version.") { call, _ in call.question = .version },
  ]
}
