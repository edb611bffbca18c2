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
    Flag(
      "engine", taking: "people|counts", words: EngineKind.words, for: [.run, .sweep, .fit],
      "counts runs a well-mixed group of any size at once. Default: people, but a fit takes counts where it can."
    ) { call, text throws(Refusal) in call.options.engine = try Choice.parse(text) as EngineKind },
    Flag(
      "subgroups", taking: "FILE",
      "A table of subgroups, or world, a number of equal ones, or sizes such as north=60%,south=40%."
    ) {
      call, text throws(Refusal) in
      call.options.subgroups = try SubgroupsRequest([text])
      call.options.subgroupsFile = if case .file = call.options.subgroups { text } else { nil }
    },
    Flag(
      "meets", taking: "FILE",
      "A table of how many people of each subgroup one person of each meets."
    ) { call, text in call.options.meetsFile = text },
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
      "color", aliases: ["colour"], taking: "auto|always|never", words: colourWords,
      "Whether to use colour. Default: auto, which respects NO_COLOR."
    ) { call, text throws(Refusal) in
      call.options.colour = colourWords[try Choice.index(of: text.cleaned, among: colourWords)]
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
  private static let colourWords: [String] = ["auto", "always", "never"]

  private static let scenarios: [Flag] = [
    Flag("set", taking: "NAME=VALUE", "Gives a value to a ${NAME} in the scenario.") {
      call, text throws(Refusal) in try call.options.scenario.assign(text)
    },
    Flag("force", "Allows writing over existing files, but never over an input.") { call, _ in
      call.options.isForced = true
    },
    Flag(
      "json", for: [.run, .sweep, .report, .fit, .data],
      "Writes one JSON document to standard output, and nothing else there."
    ) { call, _ in call.options.isJSON = true },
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
    Flag(
      "max-time", taking: "TIME", for: [.run],
      "The longest that each file may take. Default: 10 s among several, and no limit for one."
    ) { call, text throws(Refusal) in call.options.maxTime = try Period(parsing: text) },
    Flag("help", letter: "h", "Prints this help.") { call, _ in call.question = .help },
    Flag("version", "Prints the version.") { call, _ in call.question = .version },
  ]
}
